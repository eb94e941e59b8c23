#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "policy/view.hpp"

namespace bimq::diff {

// Something that each revision has.
template <typename Item>
struct Both {
  Item before;
  Item after;
};

struct Revisions {
  const View& before;
  const View& after;
};

// One element in each revision. It is kNoElement in the one that lacks it.
using Pair = Both<ElementId>;

// A field's value in one revision.
struct Stated {
  Datum value;
  std::string_view unit;
  Place place;  // With no line, the element's own is cited.
  Flaws flaws;
};

struct Change {
  enum class Kind : uint8_t { kAdded, kRemoved, kChanged, kMoved, kReshaped };

  Kind kind = Kind::kChanged;
  std::string set;  // Empty for a built-in field.
  std::string name;
  Stated before;
  Stated after;

  [[nodiscard]] std::string field() const { return set.empty() ? name : set + "." + name; }
};

using Changes = std::vector<Change>;

inline constexpr auto kKindNames =
    std::to_array<std::string_view>({"added", "removed", "changed", "moved", "reshaped"});

inline std::string_view name_of(Change::Kind kind) { return kKindNames.at(static_cast<size_t>(kind)); }

// An element that was added or removed has one change, which says so.
struct Difference {
  Pair pair;
  Changes changes;
};

}  // namespace bimq::diff
