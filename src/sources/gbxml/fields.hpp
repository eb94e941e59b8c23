#pragma once

#include "sources/gbxml/units.hpp"

namespace bimq::gbxml {

// What a node says of itself, in SI. Each value is there once, so that a policy can withhold it by one name.
struct Fields {
  std::vector<Property> own;  // Its attributes, and its children that hold one value.
  // One for each child that holds several, under that child's name.
  std::vector<std::pair<const Node*, std::vector<Property>>> groups;
};

// Removes a field, to be kept elsewhere.
std::optional<Property> extract(std::vector<Property>& fields, std::string_view name);

// Turns nodes into a draft's elements and property sets.
class FieldReader {
 public:
  explicit FieldReader(Draft& draft) : draft_(draft) {}

  Place record(const Node& node) { return draft_.record(node.line, node.extent); }
  // With the node's id, name and description.
  Draft::Handle add(schema::Term ifc_class, const Node& node);
  void name(Draft::Handle element, const Node& node);

  // Without identities, references, points and the parts that are elements themselves. `place` is the node's.
  Fields read(const Node& node, Place place);
  std::vector<const PropertySet*> make_sets(const Fields& fields, Place place);
  void attach(Draft::Handle element, Fields fields);
  // Under a name of IFC's.
  void add_attribute(Draft::Handle element, std::string_view name, const std::optional<Property>& field);
  void attach_one(Draft::Handle element, std::string_view set, const Property& field);

  Units units;

 private:
  void add_attributes(const Node& node, const std::string& prefix, std::optional<Place> place,
                      std::vector<Property>& out);
  void add_members(const Node& group, const std::string& prefix, std::string_view unit, std::vector<Property>& out);
  Property leaf(const Node& node, std::string_view name, std::string_view unit_name);
  Value plain(std::string_view name, std::string_view text);

  Draft& draft_;
};

}  // namespace bimq::gbxml
