#pragma once

#include <optional>
#include <string_view>

#include "schema/class.hpp"

// Revit's words, as its own export and Speckle have them. schema/global_id.hpp converts a UniqueId.
namespace bimq::revit {

struct Kind {
  const schema::Class* occurrence = nullptr;
  const schema::Class* type = nullptr;
  std::string_view predefined_type;
};

// For "OST_Walls" or the English "Walls". Nothing for a category that has no one class.
std::optional<Kind> kind_of(std::string_view category);

// For the rest.
Kind generic_kind();

struct Unit {
  std::string_view ifc_type;  // For Draft::value_type.
  double scale = 1;
  double offset = 0;

  [[nodiscard]] double to_si(double value) const;
};

// For "mm", "m²", "Square meters" or "autodesk.unit.unit:squareMeters-1.0.1". Nothing for one that is not known.
std::optional<Unit> unit_named(std::string_view spelling);

// Without what Revit's ids have around the name.
std::string_view unit_label(std::string_view spelling);

}  // namespace bimq::revit
