#include "query/ids/xsd_pattern.hpp"

#include <re2/re2.h>
#include <utf8proc.h>

#include <algorithm>

#include "base/ascii.hpp"
#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "query/ids/char_set.hpp"
#include "query/ids/limits.hpp"

namespace bimq::ids {
namespace {

// Follows the grammar of XML Schema part 2, appendix F, and writes the same in RE2's syntax.
class Translator {
 public:
  Translator(std::string_view expression, const std::string& place)
      : whole_(expression), rest_(expression), place_(place) {}

  std::string translate() {
    if (whole_.size() > kPatternCharacters) fail(fmt::format("it is past the limit of {} bytes", kPatternCharacters));
    std::string out = branches(0);
    if (!rest_.empty()) fail("a ) closes nothing");
    return out;
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(ErrorKind::kInput, fmt::format("the pattern {} cannot be used: {}", in_quotes(whole_), cause), place_);
  }

 private:
  bool take(std::string_view start) {
    if (!rest_.starts_with(start)) return false;
    rest_.remove_prefix(start.size());
    return true;
  }

  std::string_view take_braced() {
    const size_t end = rest_.find('}');
    if (end == std::string_view::npos) fail("a { is not closed");
    return std::exchange(rest_, rest_.substr(end + 1)).substr(0, end);
  }

  std::string branches(int depth) {
    if (depth > limits::kNesting) fail("it is nested too deeply");
    std::string out;
    while (!rest_.empty() && rest_[0] != ')') {
      if (take("|")) {
        out += '|';
        continue;
      }
      out += atom(depth);
      out += quantifier();
    }
    return out;
  }

  std::string atom(int depth) {
    if (take("(")) {
      const std::string inner = branches(depth + 1);
      if (!take(")")) fail("a ( is not closed");
      return "(?:" + inner + ")";
    }
    if (take(".")) return R"([^\n\r])";
    if (take("[")) return char_class(depth).in_re2_syntax();
    if (std::string_view("?*+{").find(rest_[0]) != std::string_view::npos) {
      fail(
          fmt::format("{} follows nothing that it could repeat; XML Schema has no (?...) and no lazy forms", rest_[0]));
    }
    if (const std::optional<CharSet> several = class_escape()) return several->in_re2_syntax();
    return fmt::format(R"(\x{{{:X}}})", static_cast<uint32_t>(character()));
  }

  std::string quantifier() {
    for (const char* sign : {"?", "*", "+"}) {
      if (take(sign)) return sign;
    }
    if (!take("{")) return {};
    // RE2 would take a count with a leading zero for plain text.
    static const RE2 kCounts(R"(0*(\d+)(?:(,)(?:0*(\d+))?)?)");
    std::string least;
    std::string comma;
    std::string most;
    if (!RE2::FullMatch(take_braced(), kCounts, &least, &comma, &most)) fail("a count must be {n}, {n,} or {n,m}");
    if (std::max(least.size(), most.size()) > 4) fail("a count is past the limit of 1000");
    return "{" + least + comma + most + "}";
  }

  // After its "[".
  CharSet char_class(int depth) {
    if (depth > limits::kNesting) fail("it is nested too deeply");
    const bool negated = take("^");
    if (rest_.starts_with(']')) fail("a class is empty");
    CharSet set;
    while (!rest_.starts_with(']') && !rest_.starts_with("-[")) set.add(class_member());
    if (negated) set = set.complement();
    if (take("-[")) set = set.without(char_class(depth + 1));
    if (!take("]")) fail("a subtraction must come last in its class");
    return set;
  }

  CharSet class_member() {
    if (rest_.starts_with('[')) fail(R"(a [ within a class must be written \[)");
    if (std::optional<CharSet> several = class_escape()) return std::move(*several);
    const char32_t first = character();
    const bool ends = rest_.starts_with("-]") || rest_.starts_with("-[") || rest_.starts_with("--[");
    const char32_t last = !ends && take("-") ? character() : first;
    if (last < first) fail("a range runs backwards");
    return {{first, last}};
  }

  std::optional<CharSet> class_escape() {
    if (rest_.size() < 2 || rest_[0] != '\\') return std::nullopt;
    const char letter = rest_[1];
    if (!take(R"(\p{)") && !take(R"(\P{)")) {
      std::optional<CharSet> set = CharSet::of_escape(letter);
      if (set) rest_.remove_prefix(2);
      return set;
    }
    const std::string_view name = take_braced();
    const std::optional<CharSet> set = CharSet::of_property(name);
    if (!set) fail(fmt::format("{} is no Unicode category or block", in_quotes(name)));
    return letter == 'p' ? *set : set->complement();
  }

  char32_t character() {
    if (take(R"(\n)")) return '\n';
    if (take(R"(\r)")) return '\r';
    if (take(R"(\t)")) return '\t';
    // Any punctuation may be escaped: the standard's own cases write \/, which XML Schema does not have.
    if (take("\\") && !rest_.empty() && (is_letter(rest_[0]) || is_digit(rest_[0]))) {
      fail(fmt::format("XML Schema has no \\{}", rest_[0]));
    }
    utf8proc_int32_t point = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(rest_.data()),
                                                     static_cast<utf8proc_ssize_t>(rest_.size()), &point);
    if (length <= 0) fail("it ends within a class or an escape");
    rest_.remove_prefix(static_cast<size_t>(length));
    return static_cast<char32_t>(point);
  }

  std::string_view whole_;
  std::string_view rest_;
  const std::string& place_;
};

}  // namespace

XsdPattern::XsdPattern(std::string expression, const std::string& place) : expression_(std::move(expression)) {
  RE2::Options options(RE2::Quiet);
  options.set_max_mem(64 * limits::kMiB);  // \w is some 800 ranges, and \w{1,255} is a common rule.
  Translator translator(expression_, place);
  compiled_ = std::make_shared<RE2>(translator.translate(), options);
  if (compiled_->error_code() == RE2::ErrorRepeatSize) {
    translator.fail("its counts run backwards or are past the limit of 1000");
  }
  if (!compiled_->ok()) translator.fail("it is too large");
}

bool XsdPattern::matches(std::string_view text) const { return RE2::FullMatch(text, *compiled_); }

size_t XsdPattern::steps() const { return static_cast<size_t>(compiled_->ProgramSize()); }

}  // namespace bimq::ids
