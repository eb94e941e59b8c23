#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "base/datum.hpp"
#include "base/error.hpp"
#include "llm/settings.hpp"

namespace bimq::llm {

struct Tool {
  std::string name;
  std::string description;
  Datum schema;  // A JSON Schema of its arguments.
};

struct Call {
  std::string id;
  std::string name;
  Datum arguments;    // An object, unless there is a fault.
  std::string fault;  // Why it must not be run: its arguments are malformed, or the reply was cut short.
};

struct Result {
  std::string call_id;
  std::string text;
  bool is_error = false;
};

// In tokens.
struct Usage {
  uint64_t input = 0;  // With those read from and written to the cache.
  uint64_t cache_read = 0;
  uint64_t cache_written = 0;
  uint64_t output = 0;  // With the reasoning.

  Usage& operator+=(const Usage& other) {
    input += other.input;
    cache_read += other.cache_read;
    cache_written += other.cache_written;
    output += other.output;
    return *this;
  }
};

struct Reply {
  enum class End : uint8_t {
    kComplete,
    kCutShort,  // At the most output tokens.
    kDeclined,  // By the service's filter, or the LLM's own refusal.
  };

  std::string text;  // Without the reasoning, or what is marked as commentary.
  std::vector<Call> calls;
  Usage usage;
  End end = End::kComplete;
};

// The conversation does not fit the LLM's context. A shorter one in a new Chat may.
class Overflow : public Error {
 public:
  explicit Overflow(const std::string& cause) : Error(ErrorKind::kSystem, cause) {}
};

// A Request's deadline passed. The Chat is as it was before, and can go on.
class OutOfTime : public Error {
 public:
  explicit OutOfTime(const std::string& cause) : Error(ErrorKind::kSystem, cause) {}
};

struct Request {
  bool may_call = true;  // Else the reply has to be text.
  std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max();
};

// One conversation with an LLM, in its service's wire format. The history only grows, and the LLM's turns go back as
// they came. For one thread at a time; different Chats may run at once.
class Chat {
 public:
  virtual ~Chat() = default;

  // Adds the user's text. It may follow results, or other text.
  virtual void say(std::string text) = 0;
  // Adds a result for each call of the last reply.
  virtual void answer(const std::vector<Result>& results) = 0;
  // Sends the conversation, with retries, and adds the reply to it. Throws Overflow, OutOfTime or a system error.
  virtual Reply next(const Request& request) = 0;
};

// Contacts nothing yet.
std::unique_ptr<Chat> start_chat(const Settings& settings, std::string system_prompt, const std::vector<Tool>& tools);

}  // namespace bimq::llm
