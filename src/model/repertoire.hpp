#pragma once

#include <vector>

#include "model/links.hpp"

namespace bimq {

// What a format other than IFC can state, in IFC's terms and as its reader gives it. That a model has none of
// anything else proves nothing. Every format states elements' ids, names and materials, and no resources.
struct Repertoire {
  struct Attribute {
    schema::Term owner;  // With its subclasses.
    std::string_view name;
  };
  struct Whole {
    schema::Term whole;  // Just that class, but IfcElement stands for any of its subclasses.
    Relation relation;
  };

  std::vector<schema::Term> classes;  // Just these; if there are none, any class of element.
  std::vector<Attribute> attributes;
  std::vector<Whole> wholes;  // What an element can be part of, and how.
  bool classifications = false;
  bool (*states_property)(std::string_view set, std::string_view name) = nullptr;  // Null if it can state any.
};

}  // namespace bimq
