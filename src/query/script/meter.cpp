#include "query/script/meter.hpp"

#include <cstdlib>

#include "base/activity.hpp"

namespace bimq::lua {
namespace {

constexpr int kInstructionsPerCheck = 50;

// Precedes each of Lua's blocks.
struct Header {
  uint64_t serial;
};

void hook(lua_State* state, lua_Debug* /*event*/) { Meter::of(state).check(state); }

// Calls count too: one C function can call another without any instruction in between.
void set_hook(lua_State* state, int instructions) {
  lua_sethook(state, hook, LUA_MASKCOUNT | LUA_MASKCALL, instructions);
}

}  // namespace

Meter& Meter::of(lua_State* state) {
  void* self = nullptr;
  lua_getallocf(state, &self);
  return *static_cast<Meter*>(self);
}

// The limit proper is check()'s, which can collect garbage first and knows the line. This bounds one large step.
bool Meter::grants(size_t growth, size_t size, bool is_string) {
  const size_t ceiling = limits_.memory_bytes + (limits_.memory_bytes / 4);
  const bool too_long = is_string && size > limits_.string_bytes;
  if (too_long || growth > ceiling || bytes_ + growth > ceiling) {
    refused_ = too_long ? Stop::kLongString : Stop::kMemory;
    refused_size_ = size;
    return false;
  }
  if (size == refused_size_) refused_ = Stop::kNone;
  return true;
}

void* Meter::allocate(void* self, void* block, size_t old_size, size_t size) {
  Meter& meter = *static_cast<Meter*>(self);
  // For a new block, Lua passes the type of what it will hold in place of a size.
  const size_t type = block == nullptr ? old_size : LUA_TNIL;
  const size_t before = block == nullptr ? 0 : old_size;
  Header* header = block == nullptr ? nullptr : static_cast<Header*>(block) - 1;
  if (size == 0) {
    std::free(header);
    meter.bytes_ -= before;
    return nullptr;
  }
  if (size > before && !meter.grants(size - before, size, type == LUA_TSTRING)) return nullptr;
  auto* moved = static_cast<Header*>(std::realloc(header, sizeof(Header) + size));
  if (moved == nullptr) {
    meter.refused_ = Stop::kSystemMemory;
    meter.refused_size_ = size;
    return nullptr;
  }
  if (type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD) moved->serial = ++meter.serials_;
  meter.bytes_ = meter.bytes_ - before + size;
  return moved + 1;
}

uint64_t Meter::serial_of(lua_State* state, int index) {
  const void* block = lua_topointer(state, index);
  if (lua_isthread(state, index)) {
    block = lua_getextraspace(lua_tothread(state, index));
  } else if (lua_iscfunction(state, index) != 0) {
    // One without upvalues has no block. The library hands out none of those.
    if (lua_getupvalue(state, index, 1) == nullptr) return 0;
    lua_pop(state, 1);
  } else if (!lua_istable(state, index) && !lua_isfunction(state, index)) {
    return 0;
  }
  return (static_cast<const Header*>(block) - 1)->serial;
}

void Meter::start(lua_State* state) {
  deadline_ = std::chrono::steady_clock::now() + limits_.time;
  stopped_ = refused_ = Stop::kNone;
  line_ = 0;
  set_hook(state, kInstructionsPerCheck);
}

void Meter::check(lua_State* state) {
  if (stopped() != Stop::kNone) stop(state, stopped());
  if (const Activity* activity = Activity::current(); activity != nullptr && activity->cancelled()) {
    stop(state, Stop::kCancelled);
  }
  if (std::chrono::steady_clock::now() > deadline_) stop(state, Stop::kTime);
  if (bytes_ <= limits_.memory_bytes) return;
  lua_gc(state, LUA_GCCOLLECT);
  if (bytes_ > limits_.memory_bytes) stop(state, Stop::kMemory);
}

void Meter::stop(lua_State* state, Stop why) {
  if (stopped_ == Stop::kNone) {
    stopped_ = why;
    line_ = current_line(state);
  }
  set_hook(state, 1);
  lua_pushboolean(state, 0);
  lua_error(state);
  std::abort();  // lua_error is not marked as never returning.
}

int current_line(lua_State* state) {
  lua_Debug frame;
  for (int level = 0; lua_getstack(state, level, &frame) != 0; ++level) {
    if (lua_getinfo(state, "l", &frame) != 0 && frame.currentline > 0) return frame.currentline;
  }
  return 0;
}

}  // namespace bimq::lua
