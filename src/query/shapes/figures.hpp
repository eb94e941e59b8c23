#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "policy/view.hpp"

namespace bimq {

// A number that is worked out from shapes: a Geometry field, and a column of `measure`.
struct Figure {
  enum class Kind : uint8_t { kVolume, kArea, kLength, kCoordinate, kRatio, kAngle };
  // What it is made from, the cheapest first.
  enum class Needs : uint8_t { kMeasures, kMesh, kRoomsWindows, kStorey, kFacing };

  std::string_view field;
  std::string_view column;  // Empty if it has none of its own.
  Kind kind = Kind::kLength;
  Needs needs = Needs::kMesh;
  std::optional<double> (*compute)(const View& view, ElementId element) = nullptr;
  bool (*listed_for)(const Element& element) = nullptr;  // By `measure`. Null for all.
  bool adds_up = false;

  // Works it out for many at once.
  void load(const View& view, std::span<const ElementId> elements) const;
  // Rounded. It does not ask the policy.
  [[nodiscard]] std::optional<double> of(const View& view, ElementId element) const;
  [[nodiscard]] const ValueType& type() const;
  [[nodiscard]] bool is_listed(const Element& element) const { return listed_for == nullptr || listed_for(element); }
};

inline constexpr size_t kFigureCount = 24;
std::span<const Figure, kFigureCount> figures();

// Works out those that need an element's mesh, building each mesh once for all of them. The shapes must be loaded.
void load_listed_figures(const View& view, std::span<const Figure* const> wanted, std::span<const ElementId> elements);

// Null if there is none of exactly that name.
const Figure* find_figure(std::string_view field);

}  // namespace bimq
