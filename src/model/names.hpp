#pragma once

#include <mutex>
#include <string_view>
#include <unordered_map>

#include "base/arena.hpp"
#include "model/property.hpp"

namespace bimq {

// Holds each of a model's names once. Any thread may call.
class NameTable {
 public:
  explicit NameTable(Arena& arena) : writer_(arena) {}

  const Name* intern(std::string_view text);

 private:
  std::mutex mutex_;
  ArenaWriter writer_;
  std::unordered_map<std::string_view, const Name*> names_;
};

}  // namespace bimq
