#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "model/joined/part.hpp"
#include "model/names.hpp"

namespace bimq::joining {

// Copies what a file says of an element, with the joined model's refs and names. What elements share is copied once.
// For one thread at a time.
class Copier {
 public:
  Copier(Arena& arena, NameTable& names) : writer_(arena), table_(names) {}

  PropertySets copy(uint32_t part, PropertySets sets);
  MaterialParts copy(uint32_t part, MaterialParts materials);
  // Both are copies. `known` keeps its filled values and gains those that it lacks, so that no sum counts one twice.
  // With `flag`, a value that `more` contradicts gets a flaw.
  PropertySets add(PropertySets known, PropertySets more, bool flag);

  ArenaWriter& writer() { return writer_; }

 private:
  const Name* intern(const Name* name);

  ArenaWriter writer_;
  NameTable& table_;
  boost::unordered_flat_map<const Name*, const Name*> names_;  // Spares the table's lock.
  boost::unordered_flat_map<const PropertySet*, const PropertySet*> sets_;
  boost::unordered_flat_map<std::pair<const MaterialPart*, size_t>, MaterialParts> materials_;
};

}  // namespace bimq::joining
