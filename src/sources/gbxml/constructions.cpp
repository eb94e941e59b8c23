#include "sources/gbxml/constructions.hpp"

#include "base/error.hpp"
#include "base/numbers.hpp"

namespace bimq::gbxml {
namespace {

// Layers are shared, so with no limit a small file could stand for very many.
constexpr size_t kMostMaterials = 200;

MaterialPart gap_at(Place place) {
  MaterialPart gap{.place = place};
  gap.flaws.add(Flaw::kMissingReference);
  return gap;
}

}  // namespace

std::vector<Constructions::Reference> Constructions::references(const Node& node, std::string_view child_name,
                                                                std::string_view attribute) {
  std::vector<Reference> found;
  for (const Node& child : node.children) {
    if (child.name != child_name) continue;
    const double percent = parse_real(child.attribute("percentOfLayer")).value_or(100);
    found.push_back({draft_.text(child.attribute(attribute)), fields_.record(child),
                     percent < 100 ? std::optional(round_stored(percent / 100)) : std::nullopt});
  }
  return found;
}

void Constructions::add_type(const Node& node) {
  const bool is_window = node.name == "WindowType";
  const Draft::Handle element = fields_.add("IfcBuildingElementProxyType", node);
  Fields fields = fields_.read(node, draft_[element].place());
  (is_window ? window_types_ : constructions_).add(draft_[element].id, types_.size());
  types_.push_back({.element = element,
                    .transmittance = extract(fields.own, "ThermalTransmittance"),
                    .layers = references(node, "LayerId", "layerIdRef"),
                    .used_as = is_window ? &opening_kind("FixedWindow") : nullptr});
  fields_.attach(element, std::move(fields));
}

void Constructions::add_layer(const Node& node) {
  layers_.add(draft_.text(node.attribute("id")),
              {draft_.text(node.text_of("Name")), references(node, "MaterialId", "materialIdRef")});
}

void Constructions::add_material(const Node& node) {
  const std::string_view id = draft_.text(node.attribute("id"));
  const std::string_view name = node.text_of("Name");
  MaterialPart part{.role = MaterialPart::Role::kLayer,
                    .name = name.empty() ? id : draft_.text(name),
                    .material_place = fields_.record(node)};
  Fields fields = fields_.read(node, part.material_place);
  if (const std::optional<Property> thickness = extract(fields.own, "Thickness")) {
    if (thickness->value.unit() == "m") part.thickness = thickness->value.number();
    part.flaws = thickness->flaws;
  }
  part.property_sets = draft_.keep<const PropertySet*>(fields_.make_sets(fields, part.material_place));
  materials_.add(id, part);
}

void Constructions::add_user(Draft::Handle element, const Kind& kind, const Node& node) {
  const std::string_view window_type = node.attribute("windowTypeIdRef");
  const std::string_view construction = node.attribute("constructionIdRef");
  const bool glazed = !window_type.empty() && (construction.empty() || kind.type_class == "IfcWindowType");
  if (glazed || !construction.empty())
    users_.push_back({element, &kind, draft_.name(glazed ? window_type : construction)->text, glazed});
}

void Constructions::finish() {
  for (const User& user : users_) link(user);
  for (const Type& type : types_) {
    classify(type);
    draft_.set_materials(type.element, draft_.keep<MaterialPart>(parts_of(type)));
  }
}

void Constructions::link(const User& user) {
  const size_t* index = (user.of_window_type ? window_types_ : constructions_).find(user.type_id);
  draft_.link(Relation::kIsTypeOf, index != nullptr ? types_[*index].element : kNoElement, user.element,
              draft_[user.element].place());
  if (index == nullptr || user.of_window_type || user.kind->type_class.empty()) return;
  Type& type = types_[*index];
  // Exporters give the eaves of a roof, as a shade, the roof's construction.
  if (type.used_as == nullptr || type.used_as->name == "Shade") type.used_as = user.kind;
  if (user.kind->name != "Shade" && user.kind->type_class != type.used_as->type_class) type.used_otherwise = true;
}

// A construction does not say what it is for, but its users do.
void Constructions::classify(const Type& type) {
  const bool known = type.used_as != nullptr && !type.used_otherwise;
  if (known) draft_[type.element].ifc_class = draft_.facts.schema->find_class(schema::Term(type.used_as->type_class));
  if (type.transmittance)
    fields_.attach_one(type.element, known ? type.used_as->common_set : "gbXML", *type.transmittance);
}

std::vector<MaterialPart> Constructions::parts_of(const Type& type) const {
  std::vector<MaterialPart> parts;
  for (const Reference& to_layer : type.layers) {
    const Layer* layer = layers_.find(to_layer.id);
    if (layer == nullptr) {
      parts.push_back(gap_at(to_layer.place));
      continue;
    }
    if (parts.size() + layer->materials.size() > kMostMaterials) {
      throw Error(ErrorKind::kInput, fmt::format("this Construction is past the limit of {} materials", kMostMaterials),
                  place_of(draft_.facts.name, draft_[type.element].line));
    }
    double covered = 0;  // Of the layer's area, by materials that lie side by side.
    for (const Reference& to_material : layer->materials) {
      const MaterialPart* material = materials_.find(to_material.id);
      MaterialPart& part = parts.emplace_back(material != nullptr ? *material : gap_at(to_material.place));
      if (material == nullptr) continue;
      part.place = to_material.place;
      part.part_name = layer->name;
      part.fraction = to_material.fraction;
      // Studs and the wool between them are one thickness, not two.
      if (part.fraction && covered > 0) {
        part.role = MaterialPart::Role::kConstituent;
        part.thickness.reset();
      }
      covered += part.fraction.value_or(1);
      if (covered > 0.99) covered = 0;
    }
  }
  return parts;
}

}  // namespace bimq::gbxml
