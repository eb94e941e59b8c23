#include "sources/speckle/elements.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace bimq::speckle {
namespace {

constexpr std::array<std::string_view, 10> kLengths = {"height", "width",      "length",    "thickness", "diameter",
                                                       "offset", "baseOffset", "topOffset", "perimeter", "depth"};
// Built-in fields hold these. A copy would outlive a policy that withholds the field.
constexpr std::array<std::string_view, 8> kShownOtherwise = {"name",  "number",   "type",      "family",
                                                             "level", "topLevel", "elevation", "description"};

// 1 for a length, 2 for an area, 3 for a volume, else 0.
int power_of(std::string_view field) {
  if (field == "area") return 2;
  return field == "volume" ? 3 : static_cast<int>(std::ranges::count(kLengths, field));
}

// The value of a built-in parameter, whatever its name in the user's language.
Node built_in(const Node& parameters, const Node& properties, std::string_view name) {
  Node found = parameters[name];
  for_each(properties["Parameters"]["Instance Parameters"], [&](const Node& group) {
    for_each(group, [&](const Node& parameter) {
      if (parameter.text("internalDefinitionName") == name) found = parameter;
    });
  });
  return found;
}

}  // namespace

Draft::Handle Elements::read(const Node& object, const Identity& identity) {
  Draft& draft = reading_.draft;
  const Node parameters = reading_.loader.follow(object["parameters"]);
  const Node properties = reading_.loader.follow(object["properties"]);
  const Draft::Handle handle =
      reading_.add(object, *identity.kind.occurrence, object.text("applicationId"), identity.native_class);
  Element& element = draft[handle];
  element.predefined_type = identity.kind.predefined_type;
  element.name = draft.text(object.text("name"));
  element.description = draft.text(object.text("description"));
  element.tag = draft.text((object["elementId"]->is_null() ? properties : object).text("elementId"));
  read_fields(handle, object, read_parameters(handle, parameters, properties));
  read_place(handle, object, properties);

  if (element.is_a("IfcSpatialElement")) {
    const auto either = [&](std::string_view parameter, std::string_view field) {
      const std::string_view text = built_in(parameters, properties, parameter).text("value");
      return draft.text(text.empty() ? object.text(field) : text);
    };
    element.name = either("ROOM_NAME", "name");
    if (const std::string_view number = either("ROOM_NUMBER", "number"); !number.empty())
      element.long_name = std::exchange(element.name, number);
  }
  const auto* type = types_.of(object, identity, parameters, properties["Parameters"]["Type Parameters"]);
  if (type != nullptr) {
    draft.link(Relation::kIsTypeOf, type->handle, handle, element.place());
    if (element.name.empty()) element.name = draft[type->handle].name;
  } else if (object.text("family") != "none") {
    element.family = draft.name(object.text("family"))->text;
  }
  const Node quantities = reading_.loader.follow(
      object["materialQuantities"]->is_null() ? properties["Material Quantities"] : object["materialQuantities"]);
  reading_.materials.read_quantities(handle, quantities, type != nullptr && type->has_layers);
  return handle;
}

// Gives those that the element's own fields may repeat.
std::vector<Property> Elements::read_parameters(Draft::Handle element, const Node& parameters, const Node& properties) {
  Values& values = reading_.values;
  std::vector<Property> own;
  for_each(parameters, [&](const Node& parameter) {
    if (!RevitTypes::owns(parameter)) values.add(parameter, own);
  });
  values.attach(element, "Parameters", parameters, own);
  for_each(properties["Parameters"], [&](const Node& kind) {
    if (kind->key() != "Type Parameters") values.attach_each(element, kind);
  });
  read_other_properties(element, properties);
  return own;
}

void Elements::read_other_properties(Draft::Handle element, const Node& properties) {
  Values& values = reading_.values;
  std::vector<Property> loose;
  for_each(properties, [&](const Node& member) {
    const std::string_view key = member->key();
    // The ids become links, which a policy can hide.
    if (key == "Parameters" || key == "Material Quantities" || key.ends_with("ApplicationId") || is_bookkeeping(key))
      return;
    if (!member->is_object() || !(*member)["value"].key().empty()) return values.add(member, loose);
    values.attach(element, key, member, values.all_of(member));
  });
  values.attach(element, "Properties", properties, loose);
}

void Elements::read_fields(Draft::Handle element, const Node& object, std::span<const Property> parameters) {
  Draft& draft = reading_.draft;
  for_each(object, [&](const Node& field) {
    std::string name(field->key());
    if (field->is_null() || field->is_object() || field->is_array() ||
        (is_bookkeeping(name) && name != "speckle_type") || std::ranges::count(kShownOtherwise, name) > 0)
      return;
    Value value = reading_.values.plain(*field);
    Flaws flaws;
    const int power = power_of(name);
    if (power > 0 && field->number()) {
      const bool repeats = std::ranges::any_of(parameters, [&](const Property& one) { return one.name->key == name; });
      if (repeats || (power > 1 && field->number() == 0)) return;
      // A room's area is in Revit's unit of area, which only in metres or feet follows from that of length.
      const bool certain = power == 1 || object.text("units") == "m" || object.text("units") == "ft";
      if (const std::optional<double> size = in_si(*field, object, power); size && certain) {
        value = reading_.values.size(*size, power);
      } else {
        flaws.add(Flaw::kUnknownUnit);
        if (power > 1) name += " (unit unknown)";
      }
    }
    Property attribute = draft.property(name, value, reading_.values.place(field));
    attribute.flaws = flaws;
    draft.add_attribute(element, attribute);
  });
}

void Elements::read_place(Draft::Handle element, const Node& object, const Node& properties) {
  for (const std::string_view key : {"level", "topLevel"}) {
    const Node level = reading_.loader.follow(object[key]);
    const Draft::Handle storey = level->is_object() ? read_level(level, level.text("applicationId")) : kNoElement;
    if (key != "level") continue;
    reading_.structure[element].level = storey;
    reading_.note_level_name(element, level);
  }
  const auto id = [&](std::string_view key) { return reading_.draft.text(properties.text(key)); };
  Structure::Placing& placing = reading_.structure[element];
  placing.room = id(properties.text("roomApplicationId").empty() ? "spaceApplicationId" : "roomApplicationId");
  placing.parent = id("parentApplicationId");
  for (const std::string_view key : {"fromRoomApplicationId", "toRoomApplicationId"}) {
    if (!properties.text(key).empty()) placing.bounded_rooms.push_back(id(key));
  }
}

Draft::Handle Elements::read_level(const Node& object, std::string_view id) {
  const Node parameters = reading_.loader.follow(object["parameters"]);
  const Node properties = reading_.loader.follow(object["properties"]);
  std::optional<double> elevation = in_si(*object["elevation"], object);
  if (!elevation) {
    const Node parameter = built_in(parameters, properties, "LEVEL_ELEV");
    elevation = in_si(*parameter["value"], parameter);
  }
  // A level that is published as an element is named after its category and type.
  std::string_view name = built_in(parameters, properties, "DATUM_TEXT").text("value");
  if (name.empty()) name = object.text("name");
  if (const Draft::Handle known = reading_.structure.find_level(name, id, elevation); known != kNoElement) return known;

  Draft& draft = reading_.draft;
  const Draft::Handle level = reading_.add(object, *ifc_class_named("IfcBuildingStorey"), id, "Level");
  draft[level].name = draft.text(name);
  if (elevation) draft.set_elevation(level, *elevation);
  if (!elevation && !object["elevation"]->is_null()) draft[level].flaws.add(Flaw::kUnknownUnit);
  read_fields(level, object, read_parameters(level, parameters, properties));
  reading_.structure.add_level(level, id.empty() ? id : draft[level].id, elevation);
  return level;
}

void Elements::read_project(const Node& object) {
  Draft& draft = reading_.draft;
  Draft::Handle& project = reading_.structure.project;
  if (project == kNoElement) {  // Version 2 has it twice, the second time with its parameters.
    project = reading_.add(object, *ifc_class_named("IfcProject"), object.text("applicationId"), "ProjectInfo");
    draft[project].name = draft.text(object.text("name"));
    const std::string_view number = draft.text(object.text("number"));
    if (!number.empty()) draft[project].long_name = std::exchange(draft[project].name, number);
    std::vector<Property> fields;
    for_each(object, [&](const Node& field) {
      if (field->is_string() && std::ranges::count(kShownOtherwise, field->key()) == 0)
        reading_.values.add(field, fields);
    });
    reading_.values.attach(project, "Project Information", object, fields);
  }
  read_parameters(project, reading_.loader.follow(object["parameters"]), reading_.loader.follow(object["properties"]));
  for (const std::string key : {"latitude", "longitude"}) {
    if (const std::optional<double> radians = object[key]->number())
      draft.georeference.set(key + "_deg", round_stored(*radians * 180 / std::numbers::pi));
  }
}

}  // namespace bimq::speckle
