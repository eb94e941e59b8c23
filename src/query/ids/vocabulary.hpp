#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/links.hpp"
#include "query/ids/restriction.hpp"
#include "schema/schema.hpp"

// IFC's classes and types, by the names that IDS gives them.
namespace bimq::ids {

std::string in_capitals(std::string_view name);

// In every release: which one a file follows does not change what a rule means.
std::vector<const schema::Class*> classes_named(const Restriction& name);
// Those of the class whose name is accepted.
std::vector<const schema::Attribute*> attributes_named(const schema::Class& ifc_class, const Restriction& name);

// A partOf's `relation`. An empty one stands for all that it could name.
std::vector<Relation> relations_named(std::string_view name);

// IFC2X3 tells an air terminal by its type alone: a flow terminal whose type is an IfcAirTerminalType. This gives the
// later class that such a type stands for, or null.
const schema::Class* class_implied_by(const schema::Class& type);
// The class that IFC2X3 gives an element of such a later class, or null.
const schema::Class* class_in_ifc2x3(const schema::Class& later);

inline bool is_logical(std::string_view type) { return equals_ignoring_case(type, "IfcLogical") || type == "LOGICAL"; }

// What a value of some type is made of.
enum class Content : uint8_t { kText, kInteger, kReal, kBoolean, kList, kObject };

// Nothing for a name that no release has. A select counts as an object.
std::optional<Content> content_of(std::string_view type);

}  // namespace bimq::ids
