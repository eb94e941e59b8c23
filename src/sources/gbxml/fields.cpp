#include "sources/gbxml/fields.hpp"

#include <algorithm>
#include <cmath>

#include "base/ascii.hpp"
#include "base/error.hpp"
#include "base/numbers.hpp"

namespace bimq::gbxml {
namespace {

constexpr size_t kLongestName = 1000;

bool is_field(const Node::Attribute& attribute) {
  const std::string_view name = attribute.name;
  return name != "id" && name != "unit" && name != "currency" && !name.ends_with("IdRef");
}

bool is_field(const Node& node) {
  const std::string_view name = node.name;
  const auto is_reference = [](const Node::Attribute& attribute) { return attribute.name.ends_with("IdRef"); };
  // A CADObjectId may refer to the program that gave it, and is a value all the same.
  const bool is_link = name.ends_with("Id") && node.text.empty() && std::ranges::any_of(node.attributes, is_reference);
  return node.points.empty() && name != "PlanarGeometry" && name != "ShellGeometry" && name != "Opening" &&
         name != "Location" && !is_link;
}

bool holds_one_value(const Node& node) {
  return node.children.empty() &&
         (!node.text.empty() || std::ranges::none_of(node.attributes, [](const auto& one) { return is_field(one); }));
}

// IFC's, where it means the same.
std::string_view standard_name(const Node& leaf) {
  if (leaf.name == "U-value") return "ThermalTransmittance";
  if (leaf.name == "Conductivity") return "ThermalConductivity";
  if (leaf.name == "Density") return "MassDensity";
  if (leaf.name == "SpecificHeat") return "SpecificHeatCapacity";
  if (leaf.name == "PeopleNumber" && leaf.attribute("unit").ends_with("PerPerson")) return "AreaPerOccupant";
  return leaf.name;
}

// A leaf's attributes tell it from its namesakes: PeopleHeatGain.Latent.
std::string name_of(const Node& leaf, std::string name) {
  name += standard_name(leaf);
  for (const Node::Attribute& attribute : leaf.attributes) {
    if (is_field(attribute) && !attribute.value.empty()) name.append(".").append(attribute.value);
  }
  return name;
}

}  // namespace

std::optional<Property> extract(std::vector<Property>& fields, std::string_view name) {
  const auto found = std::ranges::find_if(fields, [&](const Property& field) { return field.name->text == name; });
  if (found == fields.end()) return std::nullopt;
  const Property field = *found;
  fields.erase(found);
  return field;
}

Draft::Handle FieldReader::add(schema::Term ifc_class, const Node& node) {
  const Draft::Handle element = draft_.add(ifc_class, node.attribute("id"), record(node), node.name);
  name(element, node);
  return element;
}

void FieldReader::name(Draft::Handle element, const Node& node) {
  draft_[element].name = draft_.text(node.text_of("Name"));
  draft_[element].description = draft_.text(node.text_of("Description"));
}

Fields FieldReader::read(const Node& node, Place place) {
  Fields fields;
  fields.own.reserve(node.attributes.size() + node.children.size());
  add_attributes(node, {}, place, fields.own);
  for (const Node& child : node.children) {
    if (child.name == "Name" || child.name == "Description" || !is_field(child)) continue;
    if (holds_one_value(child)) {
      fields.own.push_back(leaf(child, name_of(child, {}), child.attribute("unit")));
      continue;
    }
    std::vector<Property>& members = fields.groups.emplace_back(&child, std::vector<Property>()).second;
    if (const Node* value = child.child("ParameterValue"); value != nullptr && !child.text_of("Name").empty()) {
      members.push_back(leaf(*value, child.text_of("Name"), child.attribute("unit")));
    } else {
      add_members(child, {}, child.attribute("unit"), members);
    }
  }
  return fields;
}

// With no `place` each gets a record, as one that holds several values must be an element's.
void FieldReader::add_attributes(const Node& node, const std::string& prefix, std::optional<Place> place,
                                 std::vector<Property>& out) {
  for (const Node::Attribute& attribute : node.attributes) {
    if (!is_field(attribute)) continue;
    const Value value = plain(attribute.name, attribute.value);
    const Place at = place ? *place : record(node);
    out.push_back(prefix.empty() ? draft_.property(attribute.name, value, at)
                                 : draft_.property(prefix + std::string(attribute.name), value, at));
  }
}

// `unit` is that of the lengths in a RectangularGeometry.
void FieldReader::add_members(const Node& group, const std::string& prefix, std::string_view unit,
                              std::vector<Property>& out) {
  if (prefix.size() > kLongestName) {
    throw Error(ErrorKind::kInput, fmt::format("nested names are past the limit of {} bytes", kLongestName),
                place_of(draft_.facts.name, group.line));
  }
  out.reserve(prefix.empty() ? group.children.size() : 0);
  add_attributes(group, prefix, std::nullopt, out);
  for (const Node& child : group.children) {
    if (!is_field(child)) continue;
    if (!holds_one_value(child)) {
      add_members(child, fmt::format("{}{}.", prefix, child.name), {}, out);
      continue;
    }
    const std::string_view own = child.attribute("unit");
    const bool inherits = own.empty() && (child.name == "Width" || child.name == "Height");
    out.push_back(leaf(child, name_of(child, prefix), inherits ? unit : own));
  }
}

Property FieldReader::leaf(const Node& node, std::string_view name, std::string_view unit_name) {
  const Place place = record(node);
  if (node.text.empty()) return draft_.property(name, {}, place);
  const Unit* unit = unit_name.empty() ? units.default_for(node) : find_unit(unit_name);
  if (unit == nullptr) {
    const std::optional<double> number = parse_real(node.text);
    const std::string_view currency = node.attribute("currency");
    if (!number || (unit_name.empty() && currency.empty()))
      return draft_.property(name, plain(node.name, node.text), place);
    const ValueType& type = draft_.value_type("", unit_name.empty() ? currency : unit_name);
    Property as_stored = draft_.property(name, Value::of_real(round_stored(*number), type), place);
    if (!unit_name.empty()) as_stored.flaws.add(Flaw::kUnknownUnit);
    return as_stored;
  }
  const double offset = node.name == "DeltaT" ? 0 : unit->offset;
  const double number = (number_in(node.text, node.name, draft_.facts.name, node.line) * unit->scale) + offset;
  const ValueType& type = draft_.value_type(unit->measure, unit->symbol);
  if (std::isfinite(number)) return draft_.property(name, Value::of_real(round_stored(number), type), place);
  Property absent = draft_.property(name, Value::none(type), place);
  absent.flaws.add(Flaw::kNonFinite);
  return absent;
}

Value FieldReader::plain(std::string_view name, std::string_view text) {
  const bool is_label = name.ends_with("Id") || name.ends_with("GUID") || name.ends_with("Name") ||
                        name == "Description" || (text.size() > 1 && text[0] == '0' && is_digit(text[1]));
  if (is_label) return Value::of_text(draft_.text(text));
  if (equals_ignoring_case(text, "true") || equals_ignoring_case(text, "false"))
    return Value::of_boolean(to_lower(text[0]) == 't');
  if (const std::optional<int64_t> whole = parse_integer(text)) return Value::of_integer(*whole);
  if (const std::optional<double> real = parse_real(text)) return Value::of_real(round_stored(*real));
  return Value::of_text(draft_.text(text));
}

std::vector<const PropertySet*> FieldReader::make_sets(const Fields& fields, Place place) {
  std::vector<const PropertySet*> sets;
  sets.reserve(fields.groups.size() + 1);
  if (!fields.own.empty()) sets.push_back(draft_.make_set("gbXML", fields.own, place));
  for (const auto& [node, members] : fields.groups) {
    if (!members.empty()) sets.push_back(draft_.make_set(node->name, members, record(*node)));
  }
  return sets;
}

void FieldReader::attach(Draft::Handle element, Fields fields) {
  const Place place = draft_[element].place();
  std::vector<Property> sizes;
  for (const std::string_view name : {"Area", "Volume"}) {
    if (const std::optional<Property> size = extract(fields.own, name)) sizes.push_back(*size);
  }
  if (!sizes.empty())
    draft_.attach(element, draft_.make_set("Qto_gbXML", sizes, place, PropertySet::Kind::kQuantities));
  for (const PropertySet* set : make_sets(fields, place)) draft_.attach(element, set);
}

void FieldReader::add_attribute(Draft::Handle element, std::string_view name, const std::optional<Property>& field) {
  if (!field) return;
  Property renamed = *field;
  renamed.name = draft_.name(name);
  draft_.add_attribute(element, renamed);
}

void FieldReader::attach_one(Draft::Handle element, std::string_view set, const Property& field) {
  draft_.attach(element, draft_.make_set(set, {&field, 1}, draft_[element].place()));
}

}  // namespace bimq::gbxml
