#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "model/property.hpp"

namespace bimq {

// One entry of what an element is made of. Absent text is empty: an air gap is a layer with no material.
struct MaterialPart {
  enum class Role : uint8_t { kMaterial, kLayer, kConstituent, kProfile };

  Role role = Role::kMaterial;
  std::string_view name;  // The material's.
  std::string_view category;
  std::string_view part_name;  // The layer's, constituent's or profile's own.
  std::string_view set_name;
  uint64_t profile_ref = 0;         // For Model::profile_name, which has to read geometry.
  std::optional<double> thickness;  // m
  std::optional<double> fraction;
  PropertySets property_sets;  // The material's.
  Place place;
  Place material_place;
  Flaws flaws;

  // Nothing but a flaw: what the file named here is not in it.
  [[nodiscard]] bool is_gap() const { return material_place.line == 0 && role == Role::kMaterial; }
};

using MaterialParts = std::span<const MaterialPart>;

struct Classification {
  std::string_view system;
  std::string_view code;
  std::string_view name;
  Place place;
};

}  // namespace bimq
