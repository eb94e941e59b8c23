#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/datum.hpp"

namespace bimq {

// Counts how often each text is met, for summaries and notes.
class Tally {
 public:
  using Entry = std::pair<std::string, size_t>;

  void add(std::string_view text, size_t times = 1);
  void add(const Tally& other);

  [[nodiscard]] bool empty() const { return counts_.empty(); }
  [[nodiscard]] size_t size() const { return counts_.size(); }
  [[nodiscard]] size_t total() const;

  // Each by falling count, then by text.
  [[nodiscard]] std::vector<Entry> top(size_t most) const;
  // "IfcWall (12), IfcDoor (3) and 2 more"
  [[nodiscard]] std::string text(size_t most) const;
  // [{label: "IfcWall", count: 12}, ...]
  [[nodiscard]] Datum list(std::string_view label, size_t most) const;

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  std::unordered_map<std::string, size_t, Hash, std::equal_to<>> counts_;
};

}  // namespace bimq
