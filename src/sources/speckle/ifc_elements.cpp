#include "sources/speckle/ifc_elements.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "schema/measures.hpp"
#include "schema/standard_sets.hpp"

namespace bimq::speckle {
namespace {

bool is_standard_measure(const schema::Schema& schema, std::string_view set, std::string_view name) {
  for (const schema::StandardSet& standard :
       std::ranges::equal_range(schema::standard_sets(), set, {}, &schema::StandardSet::name)) {
    for (const std::string_view entry : split(standard.properties, ' ')) {
      const size_t colon = entry.find(':');
      if (entry.substr(0, colon) == name) return schema::dimension_of(schema, entry.substr(colon + 1)).has_value();
    }
  }
  return false;
}

}  // namespace

Draft::Handle IfcElements::read(const Node& object, const Identity& identity) {
  Draft& draft = reading_.draft;
  const Node properties = reading_.loader.follow(object["properties"]);
  std::string_view id = (properties["Attributes"]->is_null() ? object : properties["Attributes"]).text("GlobalId");
  if (id.empty()) id = object.text("applicationId");
  const schema::Class& ifc_class = *identity.kind.occurrence;
  const bool is_place = ifc_class.is_a("IfcSpatialElement") || ifc_class.is("IfcProject");
  const bool is_collection = is_a(object, "Collection");

  Draft::Handle element = is_place ? reading_.structure.with_id(id) : kNoElement;
  if (element == kNoElement || draft[element].ifc_class != &ifc_class) {
    element = reading_.add(object, ifc_class, id, identity.native_class);
    ++count_;
    draft[element].name = draft.text(object.text(object["Name"]->is_null() ? "name" : "Name"));
    if (ifc_class_named(identity.native_class) == nullptr) draft[element].flaws.add(Flaw::kUnknownClass);
    if (ifc_class.is("IfcProject") && reading_.structure.project == kNoElement) reading_.structure.project = element;
    if (ifc_class.is("IfcBuildingStorey")) reading_.structure.add_level(element, draft[element].id, {});
  } else if (!is_collection && !described_.contains(element)) {  // It is cited where its values are.
    const Place place = reading_.values.place(object);
    std::tie(draft[element].ref, draft[element].line) = std::pair(place.ref, place.line);
  }
  if (is_collection && properties->size() == 0) return element;
  if (!is_place || described_.insert(element).second) describe(element, object, properties);
  return element;
}

void IfcElements::describe(Draft::Handle element, const Node& object, const Node& properties) {
  Draft& draft = reading_.draft;
  const bool is_flat = properties["Attributes"]->is_null();  // Version 2 has attributes and sets side by side.
  read_attributes(element, is_flat ? object : properties["Attributes"]);
  if (!object["GlobalId"]->is_null()) {
    for_each(object, [&](const Node& member) {
      const std::string_view key = member->key();
      const bool ours =
          key == "properties" || key.starts_with('@') || key.starts_with("display") || is_bookkeeping(key);
      if (!ours && member->is_object() && member.text("speckle_type") != "reference") read_set(element, key, member);
    });
  }
  for_each(properties, [&](const Node& member) {
    const std::string_view key = member->key();
    if (key == "Property Sets") return read_sets(element, member);
    if (key == "Quantities") return read_quantities(element, member);
    if (key == "Building Storey") return reading_.note_level_name(element, member);
    if (key == "Materials")
      return draft.set_materials(element, draft.keep<MaterialPart>(reading_.materials.listed(member)));
    if (key == "Classifications") {
      return for_each(member, [&](const Node& code) {
        draft.classify(element, {draft.name(code->key())->text, draft.text(code.text("Identification")),
                                 draft.text(code.text("Name")), reading_.values.place(code)});
      });
    }
    const bool is_read = key == "Attributes" || key == "Material Quantities" || key.starts_with("Element Type ");
    if (!is_read && member->is_object() && !is_bookkeeping(key)) read_set(element, key, member);
  });
  read_type(element, properties);
}

void IfcElements::read_attributes(Draft::Handle handle, const Node& attributes) {
  Draft& draft = reading_.draft;
  Element& element = draft[handle];
  for_each(attributes, [&](const Node& member) {
    const std::string_view key = member->key();
    // IFC's attributes have a capital, and the importers' own fields do not.
    if (key.empty() || std::isupper(static_cast<unsigned char>(key[0])) == 0 || key == "GlobalId") return;
    if (member->is_null() || member->is_object() || member->is_array()) return;
    for (const auto& [name, field] : {std::pair("Name", &Element::name),
                                      {"LongName", &Element::long_name},
                                      {"Description", &Element::description},
                                      {"ObjectType", &Element::object_type},
                                      {"Tag", &Element::tag}}) {
      if (key == name) return static_cast<void>(element.*field = draft.text(member->text()));
    }
    const size_t position = element.ifc_class->position_of(schema::Term(key));
    const std::string_view type = position != SIZE_MAX ? element.ifc_class->attribute(position).type : "";
    if (member->number() && type.starts_with("Ifc")) {
      const schema::Class* entity = draft.facts.schema->find_class(schema::Term(type));
      if (entity != nullptr) return;  // The number of a statement of the IFC file.
    }
    Property attribute = draft.property(key, reading_.values.plain(*member), reading_.values.place(member));
    if (key == "PredefinedType") element.predefined_type = attribute.value.text();
    const auto dimension = member->number() ? schema::dimension_of(*draft.facts.schema, type) : std::nullopt;
    if (dimension && dimension->symbol == kMetres.unit) return lengths_.push_back({handle, attribute});
    if (dimension) attribute.flaws.add(Flaw::kUnknownUnit);
    draft.add_attribute(handle, attribute);
  });
  if (element.predefined_type == "NOTDEFINED") element.predefined_type = {};
  element.user_defined_type = element.predefined_type == "USERDEFINED" && !element.object_type.empty();
  if (element.user_defined_type) element.predefined_type = element.object_type;
}

void IfcElements::read_sets(Draft::Handle element, const Node& sets) {
  for_each(reading_.loader.follow(sets), [&](const Node& set) {
    if (set->is_object() && !is_bookkeeping(set->key())) read_set(element, set->key(), reading_.loader.follow(set));
  });
}

void IfcElements::read_set(Draft::Handle element, std::string_view name, const Node& set) {
  std::vector<Property> properties = reading_.values.all_of(set);
  for (Property& property : properties) {
    if (!property.value.number() || !property.value.unit().empty()) continue;
    const auto [known, is_new] = has_dimension_.try_emplace({reading_.draft.name(name), property.name});
    if (is_new) known->second = is_standard_measure(*reading_.draft.facts.schema, name, property.name->text);
    if (known->second) property.flaws.add(Flaw::kUnknownUnit);
  }
  reading_.values.attach(element, name, set, properties);
}

void IfcElements::read_quantities(Draft::Handle element, const Node& sets) {
  reading_.values.attach_each(element, sets, PropertySet::Kind::kQuantities);
  for_each(sets, [&](const Node& set) {
    for_each(set, [&](const Node& quantity) {
      if (!quantity_units_.contains(quantity.text("units"))) quantity_units_.emplace(quantity.text("units"));
    });
  });
}

void IfcElements::read_type(Draft::Handle element, const Node& properties) {
  const Node attributes = properties["Element Type Attributes"];
  const Node sets = properties["Element Type Property Sets"];
  if (attributes->size() == 0 && sets->size() == 0) return;
  size_t content = fingerprint(*attributes);
  boost::hash_combine(content, fingerprint(*sets));
  const auto [type, is_new] = types_.try_emplace(content);
  if (is_new) {
    const schema::Class* declared = ifc_class_named(attributes.text("type"));
    type->second =
        reading_.draft.add(declared != nullptr ? declared->term : "IfcTypeProduct", attributes.text("GlobalId"),
                           reading_.values.place(attributes->size() > 0 ? attributes : sets), attributes.text("type"));
    read_attributes(type->second, attributes);
    read_sets(type->second, sets);
  }
  reading_.draft.link(Relation::kIsTypeOf, type->second, element, reading_.draft[element].place());
}

void IfcElements::finish() {
  Draft& draft = reading_.draft;
  std::set<double> scales;
  for (const std::string& unit : quantity_units_) {
    if (const std::optional<double> metres = metres_in(unit)) scales.insert(*metres);
  }
  for (auto& [element, attribute] : lengths_) {
    const double stored = attribute.value.number().value_or(0);
    if (scales.size() != 1 && stored != 0) {
      attribute.flaws.add(Flaw::kUnknownUnit);
    } else {
      attribute.value = Value::of_real(stored == 0 ? 0 : round_stored(stored * *scales.begin()), kMetres);
      if (attribute.name->text == "Elevation" && draft[element].is_a("IfcBuildingStorey")) {
        draft.set_elevation(element, attribute.value.number().value_or(0));
        continue;
      }
    }
    draft.add_attribute(element, attribute);
  }
  if (count_ == 0) return;
  draft.facts.notes.push_back(
      fmt::format("Speckle's IFC import keeps no units but those of quantities: numbers in property sets{} are as the "
                  "IFC file had them{}.",
                  scales.size() == 1 ? "" : " and attributes",
                  scales.size() == 1 ? ", and lengths among attributes take the quantities' unit" : ""));
}

}  // namespace bimq::speckle
