#pragma once

#include <map>
#include <set>

#include "sources/speckle/reading.hpp"

namespace bimq::speckle {

// Reads what Speckle's IFC importers write. They keep an IFC file's numbers and, but for quantities, drop its units.
class IfcElements {
 public:
  explicit IfcElements(Reading& reading) : reading_(reading) {}

  // A site, storey or space comes several times: as a collection, as an object in it, and in a level proxy.
  Draft::Handle read(const Node& object, const Identity& identity);
  // Gives the attributes that are lengths the unit that the quantities have, if they agree on one.
  void finish();
  [[nodiscard]] size_t count() const { return count_; }

 private:
  struct Length {
    Draft::Handle element;
    Property attribute;
  };

  void describe(Draft::Handle element, const Node& object, const Node& properties);
  void read_attributes(Draft::Handle handle, const Node& attributes);
  void read_sets(Draft::Handle element, const Node& sets);
  void read_set(Draft::Handle element, std::string_view name, const Node& set);
  void read_quantities(Draft::Handle element, const Node& sets);
  void read_type(Draft::Handle element, const Node& properties);

  Reading& reading_;
  size_t count_ = 0;
  std::set<Draft::Handle> described_;  // Of the spatial elements.
  std::map<uint64_t, Draft::Handle> types_;
  std::vector<Length> lengths_;
  std::set<std::string, std::less<>> quantity_units_;
  std::map<std::pair<const Name*, const Name*>, bool> has_dimension_;  // By set and property.
};

}  // namespace bimq::speckle
