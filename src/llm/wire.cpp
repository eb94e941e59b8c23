#include "llm/wire.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace bimq::llm {
namespace {

// A tool without parameters is often called with nothing at all.
Datum arguments_from(const Datum& received) {
  if (received.string() == nullptr) return received.is_null() ? Datum::object() : received;
  return trim(received.text()).empty() ? Datum::object() : json_or_null(received.text());
}

}  // namespace

Call CallReader::read(const Datum& id, const Datum& name, const Datum& arguments, Reply::End end) {
  Call call{.id = std::string(id.text()), .name = std::string(name.text()), .arguments = arguments_from(arguments)};
  // Mistral's templates take only ids of nine letters and digits.
  for (size_t number = ids_.size(); call.id.empty() || !ids_.insert(call.id).second; ++number)
    call.id = fmt::format("call{:05}", number);

  if (end == Reply::End::kCutShort) {
    call.fault = "the reply was cut short at the limit of output tokens, so this call was not run";
  } else if (end == Reply::End::kDeclined) {
    call.fault = "the reply was stopped by the service, so this call was not run";
  } else if (call.arguments.members() == nullptr) {
    const std::string sent = arguments.string() != nullptr ? *arguments.string() : to_json(arguments);
    call.fault = fmt::format("the arguments are not a valid JSON object: {}", in_quotes(sent));
  }
  if (call.arguments.members() == nullptr) call.arguments = Datum::object();
  return call;
}

std::string name_to_echo(const Call& call) {
  constexpr size_t kLongestName = 64;
  std::string name = call.name.empty() ? "unnamed" : call.name.substr(0, kLongestName);
  std::ranges::replace_if(name, [](char c) { return !is_word(c) && c != '-'; }, '_');
  return name;
}

std::string arguments_to_echo(const Call& call, const Datum& received) {
  return call.fault.empty() && !trim(received.text()).empty() ? std::string(received.text()) : to_json(call.arguments);
}

std::string text_with_status(const Result& result) {
  const bool says_so = equals_ignoring_case(std::string_view(result.text).substr(0, 5), "error");
  return result.is_error && !says_so ? "Error: " + result.text : result.text;
}

std::string open_list(const Datum& fields, std::string_view key) {
  std::string text = to_json(fields);
  text.back() = ',';
  return fmt::format("{}\"{}\":[", text, key);
}

void append_item(std::string& items, const Datum& item) {
  if (!items.empty()) items += ',';
  append_json(items, item);
}

const Datum::List& required_list(const Datum& response, std::string_view key) {
  if (const Datum::List* items = response[key].items()) return *items;
  throw Error(ErrorKind::kSystem,
              fmt::format("the LLM's reply has no \"{}\"; check the provider and the base URL", key));
}

std::span<const Datum> items_of(const Datum& list) {
  return list.items() != nullptr ? std::span<const Datum>(*list.items()) : std::span<const Datum>();
}

uint64_t count_of(const Datum& number) {
  return static_cast<uint64_t>(std::clamp(number.number().value_or(0), 0.0, 1e15));
}

}  // namespace bimq::llm
