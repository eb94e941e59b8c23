#include "calls.hpp"

#include "policy/refusal.hpp"

namespace bimq::test {

Datum reply(const View& view, std::string_view command, Audience audience) {
  std::vector<std::string> words(1);
  char quote = 0;
  for (const char c : command) {
    if (quote == 0 ? c == '\'' || c == '`' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else if (c == ' ' && quote == 0) {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  Datum given = Datum::object();
  for (const std::string& word : std::span(words).subspan(1)) {
    if (!word.empty()) given.add(word.substr(0, word.find('=')), word.substr(word.find('=') + 1));
  }
  const Primitive& primitive = primitive_named(words[0]);
  return call(view, primitive, Arguments(primitive.parameters, given), audience);
}

Datum reply_or_error(const View& view, std::string_view command) {
  try {
    return reply(view, command);
  } catch (const Refusal& refusal) {
    return refusal.datum();
  } catch (const Error& error) {
    return Datum::object().set("error", error.what());
  }
}

}  // namespace bimq::test
