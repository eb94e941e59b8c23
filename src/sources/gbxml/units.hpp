#pragma once

#include <array>

#include "sources/gbxml/tree.hpp"

namespace bimq::gbxml {

struct Unit {
  std::string_view name;     // gbXML's.
  std::string_view measure;  // IFC's.
  double scale = 1;
  double offset = 0;
  std::string_view symbol;  // Where IFC has no measure for it.
};

// In any letter case. Null if it is not known.
const Unit* find_unit(std::string_view name);

// The units that the root declares, which are independent of each other.
class Units {
 public:
  Units() = default;
  Units(const Node& root, std::string file);

  // Of a value that names none, by its element's name. Null if that is no measure. Throws if the root lacks it.
  [[nodiscard]] const Unit* default_for(const Node& value) const;
  // Metres per unit of the coordinates in a PlanarGeometry or its like.
  [[nodiscard]] double scale_of(const Node& geometry) const;
  // For FileFacts::units.
  [[nodiscard]] Datum declared() const;

 private:
  enum Kind : uint8_t { kLength, kArea, kVolume, kTemperature };

  [[nodiscard]] const Unit& required(Kind kind, const Node& user) const;

  std::string file_;
  std::array<const Unit*, 4> defaults_{};
};

}  // namespace bimq::gbxml
