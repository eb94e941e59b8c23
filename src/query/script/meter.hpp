#pragma once

#include <chrono>
#include <cstdint>

#include "query/script/limits.hpp"
#include "query/script/stack.hpp"

namespace bimq::lua {

enum class Stop : uint8_t { kNone, kTime, kMemory, kLongString, kCancelled, kSystemMemory };

// Holds one Lua state to its limits. Once it has stopped a script, every further instruction and call raises the error
// again, so catching it gains nothing.
class Meter {
 public:
  explicit Meter(const ScriptLimits& limits) : limits_(limits) {}

  static Meter& of(lua_State* state);
  // A lua_Alloc, whose first argument is the Meter.
  static void* allocate(void* self, void* block, size_t old_size, size_t size);
  // Tables, functions and coroutines are numbered as they are made. This stands in for their addresses.
  static uint64_t serial_of(lua_State* state, int index);

  // Starts the clock for one call.
  void start(lua_State* state);
  // Raises a Lua error if a limit is passed or the call is cancelled.
  void check(lua_State* state);
  // The same for each step of a loop in C++, where no hook runs. It looks only now and then.
  void tick(lua_State* state) {
    if (++ticks_ % kTicksPerCheck == 0) check(state);
  }
  [[noreturn]] void stop(lua_State* state, Stop why);

  [[nodiscard]] const ScriptLimits& limits() const { return limits_; }
  [[nodiscard]] Stop stopped() const { return stopped_ != Stop::kNone ? stopped_ : refused_; }
  // 0 if that is not known.
  [[nodiscard]] int stopped_at_line() const { return line_; }
  [[nodiscard]] size_t bytes() const { return bytes_; }

 private:
  static constexpr uint32_t kTicksPerCheck = 128;

  [[nodiscard]] bool grants(size_t growth, size_t size, bool is_string);

  ScriptLimits limits_;
  std::chrono::steady_clock::time_point deadline_ = std::chrono::steady_clock::time_point::max();
  Stop stopped_ = Stop::kNone;
  Stop refused_ = Stop::kNone;  // Why the last allocation failed, until Lua's second try at it succeeds.
  size_t refused_size_ = 0;
  size_t bytes_ = 0;
  uint64_t serials_ = 0;
  uint32_t ticks_ = 0;
  int line_ = 0;
};

// The line that the innermost Lua function has reached, or 0.
int current_line(lua_State* state);

}  // namespace bimq::lua
