#include "schema/standard_sets.hpp"

#include <algorithm>
#include <vector>

#include "base/text.hpp"

namespace bimq::schema {
namespace {

constexpr char kSetsTable[] =
#include "embedded/sets.txt.inc"
    ;

}  // namespace

std::span<const StandardSet> standard_sets() {
  static const std::vector<StandardSet> kSets = [] {
    std::vector<StandardSet> sets;
    for (std::string_view line : split({kSetsTable, sizeof kSetsTable - 1}, '\n')) {
      StandardSet& set = sets.emplace_back();
      for (std::string_view* column : {&set.releases, &set.name, &set.classes}) {
        *column = line.substr(0, line.find(' '));
        line = trim(line.substr(column->size()));
      }
      set.properties = line;
    }
    return sets;
  }();
  return kSets;
}

bool is_standard_set(std::string_view name) {
  if (name == "BaseQuantities") return true;
  if (!name.starts_with("Pset_") && !name.starts_with("Qto_")) return false;
  return std::ranges::binary_search(standard_sets(), name, {}, &StandardSet::name);
}

}  // namespace bimq::schema
