#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/datum.hpp"
#include "sources/ifc/entity.hpp"

namespace bimq::ifc {

// SI = stored * scale + offset
struct Unit {
  double scale = 1;
  double offset = 0;
  std::string type;    // "LENGTHUNIT"
  std::string symbol;  // Of the SI unit, or a currency, or a context-dependent unit's own name.
  std::string name;    // As declared: "millimetre".
};

// Nothing if the unit, or one that it rests on, is missing or circular.
std::optional<Unit> read_unit(EntityReader& reader, uint64_t ref);

// The units that the project assigns, by unit type.
struct ProjectUnits {
  explicit ProjectUnits(const Document& document);

  [[nodiscard]] double metres_per_length_unit() const;
  [[nodiscard]] Datum describe() const;

  std::map<std::string, Unit, std::less<>> by_type;
  std::vector<std::string> notes;
};

}  // namespace bimq::ifc
