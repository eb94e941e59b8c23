#include "support/models.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "base/file.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace bimq::test {
namespace {

std::string shown(const Value& value) {
  const std::string json = to_json(value.datum());
  return value.unit().empty() ? json : fmt::format("{} {}", json, value.unit());
}

void write_sets(PropertySets sets, FlawTally& flaws, std::string& out) {
  for (const PropertySet* set : sets) {
    flaws.add(set->flaws, set->place);
    for (const Property& property : set->properties) {
      flaws.add(property.flaws, property.place());
      out += fmt::format(" {}.{}={}@{}\n", set->name->text, property.name->text, shown(property.value), property.line);
    }
  }
}

void write_element(const Model& model, ElementId id, FlawTally& flaws, std::string& out) {
  const Element& element = model.elements()[id];
  flaws.add(element.flaws, element.place());
  out += fmt::format("{} {} {} {} {} {} {} {} {} {}\n{}\n", element.id, element.ifc_class->name, element.name,
                     element.predefined_type, element.line, element.type, element.parent, element.storey, element.space,
                     to_json(model.elevation(id)), model.statement_of(id, nullptr).text);
  write_sets(model.property_sets(id), flaws, out);
  for (const MaterialPart& part : model.materials(id)) {
    flaws.add(part.flaws, part.place);
    out += fmt::format(" {} {} {} {}\n", part.set_name, part.name, to_json(part.thickness),
                       model.profile_name(part.profile_ref));
    write_sets(part.property_sets, flaws, out);
  }
  for (const Classification& one : model.classifications(id)) out += fmt::format(" {} {}\n", one.system, one.code);
}

}  // namespace

std::string ifc_text(std::string_view statements, std::string_view schema) {
  constexpr std::string_view kPlaceholder = "GUID";
  std::string text = fmt::format(
      "ISO-10303-21;HEADER;FILE_DESCRIPTION((''),'2;1');FILE_NAME('','',(''),(''),'','','');FILE_SCHEMA(('{}'));"
      "ENDSEC;DATA;",
      schema);
  size_t count = 0;
  for (size_t at = statements.find(kPlaceholder); at != std::string_view::npos; at = statements.find(kPlaceholder)) {
    text += fmt::format("{}'{:022}'", statements.substr(0, at), ++count);
    statements.remove_prefix(at + kPlaceholder.size());
  }
  return text + fmt::format("{}\nENDSEC;\nEND-ISO-10303-21;\n", statements);
}

std::shared_ptr<const Model> open_text(std::string text, const OpenOptions& options) {
  return open_model(std::make_shared<MemoryBytes>("test.ifc", std::move(text)), options);
}

std::shared_ptr<const Model> inline_model(std::string_view statements, std::string_view schema) {
  return open_text(ifc_text(statements, schema));
}

std::string fixture_path(std::string_view name) { return fmt::format("{}/{}", BIMQ_FIXTURES, name); }

std::string fixture_text(std::string_view name) { return File::open(fixture_path(name))->slice(0, UINT64_MAX); }

std::shared_ptr<const Model> fixture_model(std::string_view name) { return open_model(File::open(fixture_path(name))); }

ElementId id_of(const Model& model, uint64_t ref) {
  const ElementId id = model.element_with_ref(ref);
  if (id == kNoElement) throw std::out_of_range(fmt::format("#{} is no element", ref));
  return id;
}

ElementId id_named(const Model& model, std::string_view name) {
  for (ElementId id = 0; id < model.elements().size(); ++id) {
    if (model.elements()[id].name == name) return id;
  }
  throw std::out_of_range(fmt::format("no element is named {}", name));
}

const Element& element_at(const Model& model, uint64_t ref) { return model.elements()[id_of(model, ref)]; }

Values values_of(PropertySets sets) {
  Values values;
  for (const PropertySet* set : sets) {
    if (set->kind == PropertySet::Kind::kAttributes) continue;
    for (const Property& property : set->properties) {
      values[fmt::format("{}.{}", set->name->text, property.name->text)] = shown(property.value);
    }
  }
  return values;
}

Values values_of(const Model& model, uint64_t ref) { return values_of(model.property_sets(id_of(model, ref))); }

Values attributes_of(const Model& model, uint64_t ref) {
  Values values;
  for (const Property& property : model.property_sets(id_of(model, ref))[0]->properties) {
    values[std::string(property.name->text)] = shown(property.value);
  }
  return values;
}

std::string read_everything(const Model& model) {
  const FileFacts& facts = model.facts();
  std::string out =
      fmt::format("{} {} {} {} {} {} {}\n", facts.statements, facts.authoring_tool, to_json(facts.header),
                  to_json(facts.units), join(facts.notes), join(facts.statement_notes), to_json(model.georeference()));
  FlawTally flaws;
  for (ElementId id = 0; id < model.elements().size(); ++id) write_element(model, id, flaws, out);
  for (size_t relation = 0; relation < kRelationKinds; ++relation) {
    for (const Link& link : model.links(static_cast<Relation>(relation)).all()) {
      out += fmt::format("{} {} {} {}\n", relation, link.from, link.to, link.place.line);
    }
  }
  out += fmt::format("{} {}\n", model.other_refs_with_id("").size(),
                     model.statement(1, nullptr).value_or(Statement{}).text);
  return out + join(flaws.notes([](Place place) { return fmt::format("#{} on line {}", place.ref, place.line); }, true),
                    "\n");
}

}  // namespace bimq::test
