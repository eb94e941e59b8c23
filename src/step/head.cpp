#include "step/head.hpp"

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "step/lexer.hpp"

namespace bimq::step {
namespace {

using Form = Head::Form;

// Takes a run of letters, digits and joiners off `text`, with the space around it.
std::string take_word(std::string_view& text) {
  text = trim(text);
  std::string word;
  while (!text.empty() && (is_word(text[0]) || text[0] == '-' || text[0] == '!')) {
    word += to_upper(text[0]);
    text.remove_prefix(1);
  }
  text = trim(text);
  return word;
}

Form expect(std::string_view text, std::string_view any_of, Form form) {
  if (text.empty() || text == "/") return Form::kCutShort;
  return any_of.find(text[0]) != std::string_view::npos ? form : Form::kInvalid;
}

// "A(...)B(...));"
Form read_complex_keywords(std::string_view text, Head& head) {
  while (true) {
    std::string keyword = take_word(text);
    if (keyword.empty()) return expect(text, head.keywords.empty() ? "" : ")", Form::kInstance);
    if (!text.starts_with('(')) return expect(text, "", Form::kInvalid);
    head.keywords.push_back(std::move(keyword));
    Lexer lexer;
    for (int depth = 0; !text.empty();) {
      const char c = text[0];
      text.remove_prefix(1);
      lexer.feed(c);
      if (lexer.in_string()) continue;
      depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
      if (depth == 0) break;
    }
  }
}

// "12=IFCWALL("
Form read_instance(std::string_view text, Head& head) {
  const std::optional<uint64_t> id = parse_unsigned(take_word(text));
  if (!id || !text.starts_with('=')) return expect(text, "", Form::kInvalid);
  head.id = *id;
  text.remove_prefix(1);
  std::string keyword = take_word(text);
  if (keyword.empty()) {
    return text.starts_with('(') ? read_complex_keywords(text.substr(1), head) : expect(text, "<", Form::kIgnored);
  }
  head.keywords.push_back(std::move(keyword));
  return expect(text, "(", Form::kInstance);
}

Form read_unwrapped(std::string_view text, Head& head) {
  if (text.starts_with('#')) return read_instance(text.substr(1), head);
  std::string keyword = take_word(text);
  if (keyword.empty()) return expect(text, ";<@", Form::kIgnored);
  // The third edition's signature goes straight on, with no semicolon.
  if (keyword.starts_with("SIGNATURE")) return Form::kIgnored;
  head.keywords.push_back(std::move(keyword));
  return expect(text, "(;", Form::kKeyword);
}

}  // namespace

Head read_head(std::string_view text) {
  Head head;
  head.begin = first_code(text);
  if (head.begin == std::string_view::npos) return head;
  text.remove_prefix(head.begin);
  // A statement can be very long and its head is short: unwrap no more than is needed.
  for (size_t length = 96;; length *= 4) {
    head.keywords.clear();
    head.form = read_unwrapped(unwrap(text.substr(0, length)), head);
    if (head.form != Form::kCutShort || length >= text.size()) return head;
  }
}

}  // namespace bimq::step
