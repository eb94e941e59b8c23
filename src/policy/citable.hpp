#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "model/model.hpp"
#include "policy/field_rules.hpp"

namespace bimq {

// The statements, other than elements, that a reduced model's elements reach through their visible fields.
class Citable {
 public:
  enum class Role : uint8_t {
    kRedactedProperty,  // From the strictest to the mildest: a shared statement gets the mildest of its uses.
    kRelationship,
    kResource,  // A material, layer or classification.
    kSet,
    kProperty,
  };

  struct Use {
    Role role = Role::kRedactedProperty;
    const Name* set = nullptr;
  };

  Citable(const Model& reduced, const FieldRules& rules);

  // Null if the statement is out of reach.
  [[nodiscard]] const Use* find(uint64_t ref) const;
  // What becomes of one attribute of a statement so used.
  [[nodiscard]] Treatment treatment(const Use& use, std::string_view attribute) const;

 private:
  void add(uint64_t ref, Use use);
  void add(PropertySets sets);

  const FieldRules& rules_;
  boost::unordered_flat_map<uint64_t, Use> uses_;
};

}  // namespace bimq
