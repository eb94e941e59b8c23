#include "reference.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include "support/dice.hpp"

namespace bimq::test {
namespace {

// `at` is on the opening quote. Follows the grammar of ISO 10303-21, one directive at a time.
size_t end_of_string(std::string_view text, size_t at) {
  for (++at;;) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("''") || rest.starts_with(R"(\\)")) {
      at += 2;
    } else if (rest.starts_with('\'')) {
      return at + 1;
    } else if (rest.starts_with(R"(\S\)")) {
      at += 4;
    } else {
      at = rest.starts_with('\\') ? text.find('\\', at + 1) + 1 : at + 1;
    }
  }
}

// `code` has no space, comments or strings.
void read_code(const std::string& code, Instance& instance) {
  const size_t equals = code.find('=');
  instance.id = std::stoull(code.substr(1, equals - 1));
  const int keyword_depth = code[equals + 1] == '(' ? 1 : 0;
  int depth = 0;
  std::string word;
  for (const char c : code.substr(equals + 1)) {
    if (c == '(') {
      if (depth++ == keyword_depth) instance.keywords.push_back(word);
      word.clear();
    } else if (c == ')') {
      --depth;
      word.clear();
    } else {
      word += static_cast<char>(std::toupper(c));
    }
  }
}

constexpr std::array kKeywords = {"A",
                                  "B2",
                                  "IFCWALL",
                                  "IFCWALLTYPE",
                                  "IFCDOOR",
                                  "IFCCARTESIANPOINT",
                                  "IFCPROPERTYSINGLEVALUE",
                                  "WITH_UNDERSCORE",
                                  "IFCAKEYWORDTHATISLONGERTHANANYVECTORREGISTERANDSOCANNOTBEMATCHEDINONE"};
constexpr std::array kStringPieces = {"wall",
                                      " ",
                                      ";",
                                      "''",
                                      "=",
                                      "/*",
                                      "*/",
                                      "#7=",
                                      "(",
                                      ")",
                                      "S",
                                      "\"",
                                      R"(\\)",
                                      R"(\\S)",
                                      R"(\S\')",
                                      R"(\S\\)",
                                      R"(\S\S)",
                                      R"(\S\;)",
                                      R"(\PB\)",
                                      R"(\X\E9)",
                                      "\xC3\xBC",
                                      "\xE9",
                                      ";#9=IFCWALL(",
                                      R"(\X2\00FC\X0\)",
                                      "'');#8=A(''",
                                      ";END-ISO-10303-21;"};
constexpr std::array kCommentPieces = {"note", " ", "'", ";", "=", "* ", " /", "/* ", "#5=A();", R"(\S\)", "(", "\""};
constexpr std::array kTokens = {"$", "*", "#12", "0.", "-1.5E-3", "42", ".T.", ".NOTDEFINED.", "\"0FF\"", "()"};

class Generator {
 public:
  explicit Generator(uint64_t seed) : dice_(seed) {}

  std::string file() {
    text_ = "ISO-10303-21;HEADER;";
    gap();
    text_ += "FILE_SCHEMA((";
    string();
    text_ += "));\nENDSEC;\nDATA;";
    for (const uint64_t id : ids()) {
      if (!dice_.one_in(8)) text_ += '\n';
      if (dice_.one_in(100)) text_ += "ENDSEC;DATA;";
      instance(id);
    }
    gap();
    text_ += "\nENDSEC;\nEND-ISO-10303-21;\n";
    return with_line_ends();
  }

 private:
  // How seldom a habit shows: 0 for never.
  uint64_t habit() { return dice_.pick(std::array{0, 0, 60, 5}); }
  bool shows(uint64_t rarity) { return rarity != 0 && dice_.one_in(rarity); }

  std::vector<uint64_t> ids() {
    const size_t count = 1 + dice_.below(80);
    const bool sparse = dice_.one_in(2);
    std::set<uint64_t> distinct;
    if (sparse) distinct = {UINT64_MAX, 42, (uint64_t{1} << 32U) + 42};
    while (distinct.size() < count) {
      const uint64_t shift = dice_.below(64);
      distinct.insert(sparse ? dice_.any() >> shift : distinct.size() + 1);
    }
    std::vector<uint64_t> all(distinct.begin(), distinct.end());
    const uint64_t disorder = dice_.pick(std::array{0, 10, 1});
    for (uint64_t& id : all) {
      if (shows(disorder)) std::swap(id, all[dice_.below(all.size())]);
    }
    return all;
  }

  uint64_t run_length() { return dice_.below(dice_.one_in(50) ? 300 : 6); }

  void gap() {
    if (shows(spaces_)) {
      const uint64_t count = dice_.one_in(10) ? dice_.below(80) : 1;
      text_.append(count, dice_.one_in(4) ? '\t' : ' ');
    }
    if (!shows(comments_)) return;
    text_ += "/*";
    for (uint64_t left = run_length(); left > 0; --left) text_ += dice_.pick(kCommentPieces);
    text_ += dice_.one_in(4) ? "**/" : "*/";
  }

  void token(std::string_view text) {
    gap();
    text_ += text;
  }

  void string() {
    token("'");
    for (uint64_t left = run_length(); left > 0; --left) text_ += shows(escapes_) ? dice_.pick(kStringPieces) : "text";
    text_ += '\'';
  }

  void record(int depth) {
    std::string keyword = dice_.pick(kKeywords);
    if (shows(lower_case_)) {
      for (char& c : keyword) c = dice_.one_in(3) ? c : static_cast<char>(std::tolower(c));
    }
    token(keyword);
    list(depth);
  }

  void list(int depth) {
    token("(");
    for (uint64_t left = depth == 0 ? run_length() : dice_.below(3); left > 0; --left) {
      const uint64_t kind = dice_.below(depth < 3 ? 8 : 6);
      if (kind < 3) token(dice_.pick(kTokens));
      if (kind >= 3 && kind < 6) string();
      if (kind == 6) list(depth + 1);
      if (kind == 7) record(depth + 1);
      if (left > 1) token(",");
    }
    token(")");
  }

  void instance(uint64_t id) {
    token("#" + std::to_string(id));
    token("=");
    if (shows(complex_)) {
      token("(");
      for (uint64_t left = 1 + dice_.below(3); left > 0; --left) record(0);
      token(")");
    } else {
      record(0);
    }
    token(";");
  }

  std::string with_line_ends() {
    constexpr std::array kEnds = {"\n", "\r\n", "\r", ""};
    const uint64_t style = dice_.below(kEnds.size() + 1);
    std::string out;
    for (const char c : text_) {
      if (c == '\n' || shows(4 * wrapping_)) out += style < kEnds.size() ? kEnds[style] : dice_.pick(kEnds);
      if (c != '\n') out += c;
    }
    return out;
  }

  Dice dice_;
  uint64_t spaces_ = habit();
  uint64_t comments_ = habit();
  uint64_t lower_case_ = habit();
  uint64_t complex_ = habit();
  uint64_t wrapping_ = habit();
  uint64_t escapes_ = dice_.pick(std::array{30, 3, 1});
  std::string text_;
};

}  // namespace

std::vector<Instance> scan_plainly(std::string_view file) {
  // Line breaks are not part of the text, wherever they fall.
  std::string text;
  std::vector<uint64_t> offsets;
  std::vector<uint64_t> lines;
  uint64_t line = 1;
  for (size_t at = 0; at < file.size(); ++at) {
    if (file[at] == '\n' || file[at] == '\r') {
      if (file.substr(at, 2) != "\r\n") ++line;
      continue;
    }
    text += file[at];
    offsets.push_back(at);
    lines.push_back(line);
  }

  std::vector<Instance> instances;
  std::string code;
  size_t first = 0;
  for (size_t at = 0; at < text.size();) {
    if (text.compare(at, 2, "/*") == 0) {
      at = text.find("*/", at + 2) + 2;
    } else if (text[at] == '\'') {
      at = end_of_string(text, at);
    } else if (text[at] == ';') {
      if (code.starts_with('#')) {
        instances.push_back(
            {.offset = offsets[first], .length = offsets[at] + 1 - offsets[first], .line = lines[first]});
        read_code(code, instances.back());
      }
      code.clear();
      ++at;
    } else {
      if (code.empty()) first = at;
      if (text[at] != ' ' && text[at] != '\t') code += text[at];
      ++at;
    }
  }
  return instances;
}

std::string generate_file(uint64_t seed) { return Generator(seed).file(); }

}  // namespace bimq::test
