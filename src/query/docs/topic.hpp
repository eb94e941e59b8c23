#pragma once

#include <functional>
#include <string>
#include <vector>

#include "schema/schema.hpp"

namespace bimq::manual {

// One thing that `docs` can find.
struct Topic {
  // Of two with the very name that was asked for, the earlier kind comes first.
  enum class Kind : uint8_t { kPrimitive, kClass, kRecipe, kReference, kSet, kProperty, kEnumeration };

  Kind kind = Kind::kReference;
  std::string_view name;
  std::string_view origin;            // A page of the manual, or a release of IFC.
  std::string keywords;               // What else it is found by.
  std::vector<std::string> aliases;   // Each counts nearly as its very name.
  std::function<std::string()> text;  // Made only for those that are shown.
  double weight = 1;
};

using Topics = std::vector<Topic>;

// The primitives, the sections of the manual and the recipes.
void add_own_topics(Topics& topics);
// Classes, enumerations, standard sets and their properties: each from `preferred` if that has it.
void add_schema_topics(const schema::Schema& preferred, Topics& topics);

}  // namespace bimq::manual
