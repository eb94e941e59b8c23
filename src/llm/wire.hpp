#pragma once

#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "llm/chat.hpp"

namespace bimq::llm {

// A conversation in one wire format. It keeps the history as JSON text, so a request costs one copy of it.
// No text that it is given is blank, and each call has its result before anything else is added.
class Wire {
 public:
  virtual ~Wire() = default;

  virtual void say(const std::string& text) = 0;
  virtual void answer(const Result& result) = 0;
  [[nodiscard]] virtual std::string body(bool may_call) const = 0;
  // Reads a reply and adds it to the history, less what the service would not take back. If it throws, it adds nothing.
  virtual Reply accept(const Datum& response) = 0;
};

using Tools = std::span<const Tool>;

std::unique_ptr<Wire> messages_wire(const Settings& settings, const std::string& system_prompt, Tools tools);
std::unique_ptr<Wire> responses_wire(const Settings& settings, const std::string& system_prompt, Tools tools);
std::unique_ptr<Wire> completions_wire(const Settings& settings, const std::string& system_prompt, Tools tools);

Usage completions_usage(const Datum& response);

// Reads the calls of a conversation, and gives each an id that no other has.
class CallReader {
 public:
  // `arguments` is an object, or the text of one. A call with a fault gets an empty object.
  Call read(const Datum& id, const Datum& name, const Datum& arguments, Reply::End end);

 private:
  std::set<std::string> ids_;
};

// Services check the history too, so a name or arguments that they would reject go back mended.
std::string name_to_echo(const Call& call);
std::string arguments_to_echo(const Call& call, const Datum& received);

// For a format that cannot mark a result as an error.
std::string text_with_status(const Result& result);

// The text of `fields`, left open for the items of the list `key`, which "]}" closes.
std::string open_list(const Datum& fields, std::string_view key);
// Adds to the text of a list's items.
void append_item(std::string& items, const Datum& item);

// The list `key` of a response. Throws a system error if it has none, as a reply in another format would not.
const Datum::List& required_list(const Datum& response, std::string_view key);
// Each takes a value of another kind as empty, or 0.
std::span<const Datum> items_of(const Datum& list);
uint64_t count_of(const Datum& number);

}  // namespace bimq::llm
