#include "sources/draft/statements.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace bimq {
namespace {

Statement statement_with(Place place, const schema::Class* ifc_class, const Datum::Members& attributes) {
  Statement statement{.place = place, .ifc_class = ifc_class};
  for (const auto& [name, value] : attributes) statement.attributes.push_back({name, {.plain = value}});
  return statement;
}

}  // namespace

Statement describe(const Element& element, const PropertySet& attributes) {
  Datum::Members members = {{"GlobalId", element.id}};
  for (const Property& attribute : attributes.properties)
    members.emplace_back(attribute.name->text, attribute.value.datum());
  return statement_with(element.place(), element.ifc_class, members);
}

RecordIndex::RecordIndex(const Model& model) : schema_(*model.facts().schema) {
  for (ElementId element = 0; element < model.elements().size(); ++element) {
    add(model.property_sets(element));
    for (const MaterialPart& part : model.materials(element)) {
      records_.try_emplace(part.material_place.ref, Material{&part});
      records_.try_emplace(part.place.ref, &part);
      add(part.property_sets);
    }
    for (const Classification& one : model.classifications(element)) records_.try_emplace(one.place.ref, &one);
  }
  for (size_t kind = 0; kind < kRelationKinds; ++kind) {
    for (const Link& link : model.links(static_cast<Relation>(kind)).all()) records_.try_emplace(link.place.ref, &link);
  }
  records_.erase(0);
}

void RecordIndex::add(PropertySets sets) {
  for (const PropertySet* set : sets) {
    records_.try_emplace(set->place.ref, set);
    for (const Property& property : set->properties) records_.try_emplace(property.ref, &property);
  }
}

std::optional<Statement> RecordIndex::find(uint64_t ref) const {
  const auto found = records_.find(ref);
  if (found == records_.end()) return std::nullopt;
  const auto as = [&](schema::Term term, Place place, const Datum::Members& attributes) {
    return statement_with(place, schema_.find_class(term), attributes);
  };
  if (const auto* property = std::get_if<const Property*>(&found->second)) {
    return as("IfcPropertySingleValue", (*property)->place(),
              {{"Name", (*property)->name->text}, {"NominalValue", (*property)->value.datum()}});
  }
  if (const auto* set = std::get_if<const PropertySet*>(&found->second)) {
    return as("IfcPropertySet", (*set)->place, {{"Name", (*set)->name->text}});
  }
  if (const auto* part = std::get_if<const MaterialPart*>(&found->second)) {
    return as("IfcMaterialLayer", (*part)->place,
              {{"Name", (*part)->part_name}, {"LayerThickness", (*part)->thickness}});
  }
  if (const auto* material = std::get_if<Material>(&found->second)) {
    return as("IfcMaterial", material->part->material_place, {{"Name", material->part->name}});
  }
  if (const auto* code = std::get_if<const Classification*>(&found->second)) {
    return as("IfcClassificationReference", (*code)->place,
              {{"Identification", (*code)->code}, {"Name", (*code)->name}});
  }
  return as("IfcRelationship", std::get<const Link*>(found->second)->place, {});
}

void write_text(Statement& statement, const Censor* censor, const std::function<std::string()>& quote) {
  if (censor == nullptr) {
    statement.text = quote();
  } else {
    Datum left = Datum::object();
    std::vector<Statement::Attribute> shown;
    for (Statement::Attribute& attribute : statement.attributes) {
      const Treatment treatment = censor->treatment(attribute.name);
      if (treatment == Treatment::kDeny) continue;
      if (treatment == Treatment::kRedact) attribute.value.plain = censor->placeholder;
      left.add(attribute.name, attribute.value.plain);
      shown.push_back(std::move(attribute));
    }
    statement.attributes = std::move(shown);
    statement.text = fmt::format("{} {}", statement.ifc_class->name, to_json(left));
  }
  statement.cut_short = statement.text.size() > limits::kCitedBytes;
  statement.text.resize(utf8_prefix(statement.text, limits::kCitedBytes).size());
}

}  // namespace bimq
