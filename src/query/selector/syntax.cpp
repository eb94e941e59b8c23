#include "query/selector/syntax.hpp"

#include "base/ascii.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace bimq::selector {
namespace {

constexpr size_t kMostFacets = 2000;

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text) {}

  std::vector<Chain> read() {
    std::vector<Chain> chains(1);
    for (size_t count = 1;; ++count) {
      if (count > kMostFacets) fail(fmt::format("there are more than {} conditions", kMostFacets));
      chains.back().push_back(read_facet());
      if (take("+")) {
        chains.emplace_back();
      } else if (!take(",")) {
        break;
      }
    }
    if (at_ < text_.size()) fail("expected a comma (and) or a plus (or)");
    return chains;
  }

 private:
  Facet read_facet() {
    Facet facet{.negated = take("!")};
    facet.is_query = take("query:");
    facet.keys = read_keys();
    // IfcOpenShell needs a query's keys in quotes, dots and all.
    if (facet.is_query && facet.keys.size() == 1 && facet.keys[0].form == Word::Form::kQuoted) {
      facet.keys = Parser(std::string(facet.keys[0].text)).read_keys();
    }
    const bool negated_operator = take("!");
    for (const char* op : {">=", "<=", "*=", "==", "=", ">", "<"}) {
      if (facet.op.empty() && take(op)) facet.op = op;
    }
    if (facet.op == "==") facet.op = "=";
    if (facet.op.empty()) {
      if (negated_operator || facet.is_query || facet.keys.size() > 1 || facet.keys[0].form != Word::Form::kBare) {
        fail("expected =, !=, *=, >, >=, < or <=; for a value that exists write != NULL");
      }
      return facet;
    }
    if (facet.negated) fail("the ! of a condition goes before its operator, as in Name != x");
    if (facet.op == "<" && take(">")) fail("write != for \"not equal\"");
    facet.negated = negated_operator;
    facet.value = read_word(/*is_value=*/true);
    return facet;
  }

  std::vector<Word> read_keys() {
    std::vector<Word> keys = {read_word(/*is_value=*/false)};
    while (take(".")) keys.push_back(read_word(/*is_value=*/false));
    return keys;
  }

  Word read_word(bool is_value) {
    if (take("/")) return {.text = read_until('/'), .form = Word::Form::kRegex};
    if (take("\"")) return {.text = read_until('"'), .form = Word::Form::kQuoted};
    if (take("'")) return {.text = read_until('\''), .form = Word::Form::kQuoted};
    const size_t begin = at_;
    while (at_ < text_.size() && !ends_bare_word(is_value)) ++at_;
    Word word{.text = std::string(trim(text_.substr(begin, at_ - begin)))};
    if (word.text.empty()) fail(is_value ? "expected a value" : "expected a class, a GlobalId or a field");
    const std::string folded = fold_case(word.text + " ");
    if (folded.find(" and ") != std::string::npos || folded.find(" or ") != std::string::npos) {
      fail(R"(write a comma for "and" and a plus for "or", or put the text in quotes)");
    }
    return word;
  }

  // Beyond IfcOpenShell, a bare word may hold spaces, a value a decimal point, and a name the wildcard *.
  [[nodiscard]] bool ends_bare_word(bool is_value) const {
    const std::string_view rest = text_.substr(at_);
    if (rest.starts_with("*=") || rest.substr(0, 1).find_first_of(",=<>!") == 0) return true;
    if (rest.starts_with('+')) return !is_value || is_space(text_[at_ - 1]) || trim(rest.substr(1)).starts_with("Ifc");
    return !is_value && rest.starts_with('.');
  }

  std::string read_until(char closing) {
    std::string text;
    for (; at_ < text_.size() && text_[at_] != closing; ++at_) {
      if (text_[at_] == '\\' && at_ + 1 < text_.size() && text_[at_ + 1] == closing) ++at_;
      text += text_[at_];
    }
    if (at_++ == text_.size()) fail(fmt::format("the closing {} is missing", closing));
    return text;
  }

  bool take(std::string_view token) {
    while (at_ < text_.size() && is_space(text_[at_])) ++at_;
    if (!text_.substr(at_).starts_with(token)) return false;
    at_ += token.size();
    return true;
  }

  [[noreturn]] void fail(std::string_view cause) const {
    const std::string_view rest = text_.substr(std::min(at_, text_.size()));
    throw usage_error("where, {}: {}. An example: IfcWall, Pset_WallCommon.IsExternal=TRUE, Name*=\"Brick\"",
                      rest.empty() ? "at its end" : "at " + in_quotes(utf8_prefix(rest, 30)), cause);
  }

  std::string_view text_;
  size_t at_ = 0;
};

}  // namespace

std::vector<Chain> parse(std::string_view text) { return Parser(text).read(); }

}  // namespace bimq::selector
