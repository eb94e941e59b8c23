#pragma once

#include <deque>
#include <map>

#include "step/entry.hpp"

namespace bimq::ifcjson {

// Where an object is in the JSON file. There is one for each, so it is packed.
#pragma pack(push, 4)
struct Site {
  static constexpr uint64_t kLongest = (1U << 24U) - 1;  // Far more than is ever cited.

  uint64_t offset : 40;
  uint64_t length : 24;
  uint32_t line;  // 0 while the object has only been referred to.
};
#pragma pack(pop)

struct Sites {
  [[nodiscard]] const Site& of(const step::Entry& entry) const {
    const auto repeat = repeats.find(entry.offset);
    return repeat != repeats.end() ? repeat->second : by_ref[entry.id - 1];
  }

  std::deque<Site> by_ref;
  // Objects with a globalId that another had before, by their statement's offset.
  std::map<uint64_t, Site> repeats;
};

}  // namespace bimq::ifcjson
