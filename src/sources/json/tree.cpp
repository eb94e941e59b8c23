#include "sources/json/tree.hpp"

#include <simdjson.h>

#include "base/error.hpp"
#include "base/limits.hpp"

namespace bimq::json {
namespace {

static_assert(kPadding >= simdjson::SIMDJSON_PADDING);

constexpr bool is_blank(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

// Indentation can be most of a file, so it is passed a word at a time.
constexpr std::string_view kIndent = "        ";

std::string_view without_last_blanks(std::string_view text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(text.ends_with(kIndent) ? kIndent.size() : 1);
  return text;
}

std::string_view cause_of(simdjson::error_code error) {
  switch (error) {
    case simdjson::UTF8_ERROR: return "this is not UTF-8 text; save it as UTF-8";
    case simdjson::UNESCAPED_CHARS: return "not valid JSON: a string holds a line break or another control character";
    case simdjson::UNCLOSED_STRING: return "not valid JSON: a string is not closed";
    case simdjson::STRING_ERROR: return "not valid JSON: a string holds a wrong escape";
    case simdjson::NUMBER_ERROR: return "not valid JSON: a number is malformed or too large";
    case simdjson::INCORRECT_TYPE:
    case simdjson::EMPTY: return "not valid JSON: expected a value";
    default: return "not valid JSON: a comma, colon, quote or bracket is missing or out of place";
  }
}

}  // namespace

// simdjson's own tree keeps no positions, so this one is built from its forward-only reader.
class TreeBuilder {
 public:
  const Value& build(std::string_view text, const Bytes& file, uint64_t offset, uint64_t line) {
    text_ = text;
    file_ = &file;
    offset_ = offset;
    counted_ = reached_ = text.data();
    line_ = line;
    values_.clear();
    simdjson::ondemand::document document;
    const simdjson::error_code error = parser_.iterate(text.data(), text.size(), text.size() + kPadding).get(document);
    if (error != simdjson::SUCCESS) reach_bad_line();
    check(error);
    add(document, {}, 0);
    if (after_blanks(reached_) != text.end()) check(simdjson::TAPE_ERROR);
    return values_.front();
  }

  uint64_t line_at(uint64_t offset) {
    const char* at = text_.data() + (std::clamp(offset, offset_, offset_ + text_.size()) - offset_);
    line_ = at >= counted_ ? line_ + count_lines({counted_, at}) : line_ - count_lines({at, counted_});
    counted_ = at;
    return line_;
  }

 private:
  [[nodiscard]] uint64_t offset_of(const char* at) const { return offset_ + static_cast<uint64_t>(at - text_.data()); }

  [[nodiscard]] const char* after_blanks(const char* at) const {
    while (at < text_.end() && is_blank(*at))
      at += std::string_view(at, text_.end()).starts_with(kIndent) ? kIndent.size() : 1;
    return at;
  }

  [[noreturn]] void fail(std::string_view cause) {
    throw Error(ErrorKind::kInput, std::string(cause), place_of(file_->name(), line_at(offset_of(reached_))));
  }

  void check(simdjson::error_code error) {
    if (error == simdjson::SUCCESS) [[likely]]
      return;
    if (error == simdjson::MEMALLOC) throw std::bad_alloc();
    fail(cause_of(error));
  }

  // The first stage does not say where it failed. No string spans lines, so each line can be tried alone.
  void reach_bad_line() {
    for (std::string_view rest = text_; !rest.empty();) {
      const size_t length = std::min(rest.find('\n'), rest.size() - 1) + 1;
      reached_ = rest.data();
      const simdjson::error_code error = parser_.iterate(reached_, length, length + kPadding).error();
      if (error != simdjson::SUCCESS && error != simdjson::EMPTY) return;
      rest.remove_prefix(length);
    }
  }

  template <typename Result>
  auto take(Result&& result) {
    check(result.error());
    return std::forward<Result>(result).value_unsafe();
  }

  static std::string_view token_of(simdjson::ondemand::value& value) { return value.raw_json_token(); }
  std::string_view token_of(simdjson::ondemand::document& document) { return take(document.raw_json_token()); }

  std::string_view key_of(simdjson::ondemand::field& field) {
    const char* start = field.key().raw();
    const char* end = start;
    while (*end != '"' && *end != '\\') ++end;
    return *end == '"' ? std::string_view(start, end) : take(field.unescaped_key());
  }

  template <typename Source>
  void add(Source& source, std::string_view key, int depth) {
    const std::string_view token = token_of(source);
    if (token.empty()) check(simdjson::EMPTY);
    reached_ = token.data();
    const size_t index = values_.size();
    Value& value = values_.emplace_back();
    value.key_ = key;
    value.offset_ = offset_of(reached_);
    if (token[0] != '{' && token[0] != '[') return read_scalar(source, without_last_blanks(token), value);

    if (depth == limits::kJsonNesting) fail(nested_too_deeply());
    ++reached_;
    const uint32_t size = token[0] == '{' ? add_members(source, depth + 1) : add_items(source, depth + 1);
    reached_ = std::min(after_blanks(reached_) + 1, text_.end());
    Value& whole = values_[index];
    whole.kind_ = token[0] == '{' ? Value::Kind::kObject : Value::Kind::kArray;
    whole.size_ = size;
    whole.span_ = static_cast<uint32_t>(values_.size() - index);
    whole.text_ = {token.begin(), reached_};
    whole.length_ = static_cast<uint32_t>(whole.text_.size());
  }

  template <typename Source>
  uint32_t add_members(Source& source, int depth) {
    uint32_t size = 0;
    for (auto member : take(source.get_object())) {
      simdjson::ondemand::field field = take(std::move(member));
      add(field.value(), key_of(field), depth);
      ++size;
    }
    return size;
  }

  template <typename Source>
  uint32_t add_items(Source& source, int depth) {
    uint32_t size = 0;
    for (auto item : take(source.get_array())) {
      simdjson::ondemand::value value = take(std::move(item));
      add(value, {}, depth);
      ++size;
    }
    return size;
  }

  template <typename Source>
  void read_scalar(Source& source, std::string_view token, Value& value) {
    value.text_ = token;
    value.length_ = static_cast<uint32_t>(token.size());
    if (token[0] == '"') {
      value.kind_ = Value::Kind::kString;
      value.text_ = token.substr(1, token.size() - 2);
      if (token.find('\\') == std::string_view::npos) {
        check(source.get_raw_json_string().error());
      } else {
        value.text_ = take(source.get_string());
      }
    } else if (token == "true" || token == "false") {
      value.kind_ = Value::Kind::kBoolean;
    } else if (token != "null") {
      if (token == "NaN" || token.ends_with("Infinity")) fail("not valid JSON: NaN and Infinity are not JSON numbers");
      value.kind_ = Value::Kind::kNumber;
      value.number_ = take(source.get_double());
    }
    reached_ = token.end();
  }

  simdjson::ondemand::parser parser_;
  std::vector<Value> values_;
  std::string_view text_;
  const Bytes* file_ = nullptr;
  uint64_t offset_ = 0;
  const char* reached_ = nullptr;
  const char* counted_ = nullptr;
  uint64_t line_ = 1;  // At counted_.
};

Tree::Tree() : builder_(std::make_unique<TreeBuilder>()) {}
Tree::~Tree() = default;

const Value& Tree::load(const Bytes& file, Extent extent, uint64_t line) {
  loaded_.resize(extent.length + kPadding);
  file.read(extent.offset, {loaded_.data(), extent.length});
  return parse({loaded_.data(), extent.length}, file, extent.offset, line);
}

const Value& Tree::parse(std::string_view text, const Bytes& file, uint64_t offset, uint64_t line) {
  return builder_->build(text, file, offset, line);
}

uint64_t Tree::line_of(const Value& value) { return builder_->line_at(value.extent().offset); }

std::string nested_too_deeply() { return fmt::format("the JSON is nested more than {} deep", limits::kJsonNesting); }

uint64_t count_lines(std::string_view text) {
  uint64_t lines = 0;
  // A sum that fits in a byte is vectorised best.
  for (constexpr size_t kRun = 64; text.size() >= kRun; text.remove_prefix(kRun)) {
    uint8_t in_run = 0;
    for (size_t i = 0; i < kRun; ++i) in_run += text[i] == '\n' ? 1 : 0;
    lines += in_run;
  }
  return lines + static_cast<uint64_t>(std::ranges::count(text, '\n'));
}

}  // namespace bimq::json
