#pragma once

#include <span>
#include <string_view>

namespace bimq::schema {

// A property or quantity set that buildingSMART defines. One name may have a definition for each release.
struct StandardSet {
  std::string_view releases;  // "IFC4,IFC4X3"
  std::string_view name;
  std::string_view classes;     // With commas between them; "IfcSlab/ROOF" names a predefined type.
  std::string_view properties;  // "Name:Type", with spaces between them.
};

// By name.
std::span<const StandardSet> standard_sets();

// Also true of "BaseQuantities", which is what the quantity sets were called before IFC4.
bool is_standard_set(std::string_view name);

}  // namespace bimq::schema
