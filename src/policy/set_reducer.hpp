#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <vector>

#include "base/arena.hpp"
#include "model/element.hpp"
#include "model/material.hpp"
#include "policy/field_rules.hpp"

namespace bimq {

// Takes the withheld values out of property sets and materials. For one thread at a time.
class SetReducer {
 public:
  SetReducer(const FieldRules& rules, Arena& arena) : rules_(rules), writer_(arena) {}

  [[nodiscard]] ArenaWriter& writer() { return writer_; }

  // A set with nothing left is gone. `owner` is needed for a set of attributes.
  PropertySets reduce(PropertySets sets, const Element* owner = nullptr);
  MaterialParts reduce(MaterialParts parts);

 private:
  const PropertySet* reduce(const PropertySet& set, const Element* owner);
  Treatment treatment_of(const PropertySet& set, const Name& name, const Element* owner);

  const FieldRules& rules_;
  ArenaWriter writer_;
  std::vector<Property> kept_;
  // By the set's name, or for attributes the owner's class, and the property's name.
  boost::unordered_flat_map<std::pair<const void*, const Name*>, Treatment> treatments_;
  boost::unordered_flat_map<const PropertySet*, const PropertySet*> large_sets_;
  boost::unordered_flat_map<const MaterialPart*, MaterialParts> materials_;
};

}  // namespace bimq
