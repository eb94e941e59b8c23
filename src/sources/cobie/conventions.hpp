#pragma once

#include <map>

#include "model/facts.hpp"
#include "sources/cobie/tables.hpp"
#include "sources/cobie/typed_number.hpp"
#include "sources/cobie/units.hpp"

namespace bimq::cobie {

// How a workbook writes its numbers: the units that it declares, held against its values, and its decimal mark.
class Conventions {
 public:
  // Reads the tables of the facility, floors, spaces and types. Puts the units and its notes in `facts`.
  Conventions(const Tables& tables, FileFacts& facts);

  // Null for a column that holds no length or area.
  [[nodiscard]] const Unit* unit_of(std::string_view key) const;
  [[nodiscard]] const std::string& currency() const { return declared_.at("currencyunit"); }
  [[nodiscard]] const DecimalMark& mark() const { return mark_; }

 private:
  void read_declared(const Tables& tables);
  void declare(std::string_view key, std::string_view unit, const Tables& tables, Table table, uint32_t row);
  [[nodiscard]] Unit declared_unit(bool area) const;

  std::map<std::string, std::string, std::less<>> declared_{
      {"linearunits", ""}, {"areaunits", ""}, {"volumeunits", ""}, {"currencyunit", ""}};
  std::map<std::string_view, Unit> by_column_;
  DecimalMark mark_;
};

}  // namespace bimq::cobie
