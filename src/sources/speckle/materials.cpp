#include "sources/speckle/materials.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/numbers.hpp"
#include "sources/speckle/kinds.hpp"

namespace bimq::speckle {
namespace {

// A layer's key ends in its position, "Gypsum (2)", since the server sorts an object's members.
int64_t position_in(std::string_view key) {
  const size_t open = key.rfind('(');
  if (open == std::string_view::npos || !key.ends_with(')')) return 0;
  return parse_integer(key.substr(open + 1, key.size() - open - 2)).value_or(0);
}

// Either a {value, units}, or a number whose holder names the unit of length, even for an area or volume.
std::optional<double> size_of(const Node& holder, std::string_view key, int power) {
  const Node given = holder[key];
  if (!given->is_object()) return in_si(*given, holder, power);
  const std::optional<revit::Unit> unit = revit::unit_named(given.text("units"));
  const std::optional<double> number = given["value"]->number();
  if (!unit || !number) return std::nullopt;
  return unit->ifc_type == kMetres.name ? in_si(*given["value"], given, power) : unit->to_si(*number);
}

}  // namespace

bool Materials::is_layer(const Node& entry) { return !entry["thickness"]->is_null() && entry["value"]->is_null(); }

MaterialPart Materials::named(std::string_view name, std::string_view category, const Node& node) {
  if (name.empty()) return {};
  const Name* known = draft_.name(name);
  const auto [first, is_new] = first_mentions_.try_emplace(known);
  if (is_new) first->second = values_.place(node);
  return {.name = known->text, .category = draft_.name(category)->text, .material_place = first->second};
}

Materials::Parts Materials::layers(const Node& structure) {
  std::vector<Node> entries;
  for_each(structure, [&](const Node& entry) {
    if (is_layer(entry)) entries.push_back(entry);
  });
  std::ranges::stable_sort(entries, {}, [](const Node& entry) { return position_in(entry->key()); });
  Parts parts;
  for (const Node& entry : entries) {
    MaterialPart& part = parts.emplace_back(named(entry.text("material"), {}, entry));
    part.role = MaterialPart::Role::kLayer;
    part.part_name = draft_.name(entry.text("function"))->text;
    part.thickness = size_of(entry, "thickness", 1);
    part.place = values_.place(entry);
    if (!part.thickness) part.flaws.add(Flaw::kUnknownUnit);
  }
  return parts;
}

Materials::Parts Materials::listed(const Node& list) {
  Parts parts;
  for_each(list, [&](const Node& entry) {
    MaterialPart& part = parts.emplace_back(named(entry.text("name"), entry.text("category"), entry));
    part.part_name = draft_.name(entry.text("layerName"))->text;
    part.thickness = size_of(entry, "thickness", 1);
    part.fraction = entry["fraction"]->number();
    part.place = values_.place(entry);
    if (list->size() > 1) part.role = MaterialPart::Role::kConstituent;
    if (!entry["thickness"]->is_null()) part.role = MaterialPart::Role::kLayer;
  });
  return parts;
}

MaterialPart Materials::material_of(const Node& quantity) {
  const Node given = quantity["material"];
  if (!given->is_object()) {
    const std::string_view name = quantity.text("materialName");
    return named(name.empty() ? quantity->key() : name, quantity.text("materialCategory"), quantity);
  }
  const std::string reference(given.referenced_id());
  if (const auto known = by_reference_.find(reference); known != by_reference_.end()) return known->second;
  const Loader::Scope scope(loader_);
  const Node material = loader_.follow(given);
  MaterialPart part = named(material.text("name"), material.text("materialCategory"), material);
  if (material->is_null()) part.flaws.add(Flaw::kMissingReference);
  if (!reference.empty() && !material->is_null()) by_reference_.emplace(reference, part);
  return part;
}

void Materials::read_quantities(Draft::Handle element, const Node& quantities, bool has_layers) {
  Parts parts;
  std::vector<Property> properties;
  double whole_volume = 0;
  for_each(quantities, [&](const Node& entry) {
    const Loader::Scope scope(loader_);
    const Node quantity = loader_.follow(entry);
    if (!quantity->is_object() || is_bookkeeping(entry->key())) return;
    MaterialPart& part = parts.emplace_back(material_of(quantity));
    part.place = values_.place(quantity);
    part.fraction = size_of(quantity, "volume", 3);
    whole_volume += part.fraction.value_or(0);
    // Numbered, since a policy that withholds materials would not look in the names of properties.
    const auto add = [&](std::string_view name, const Value& value, const Node& node) {
      properties.push_back(draft_.property(fmt::format("{}.{}", parts.size(), name), value, values_.place(node)));
    };
    add("Material", Value::of_text(part.name), quantity);
    if (const auto area = size_of(quantity, "area", 2)) add("MaterialArea", values_.size(*area, 2), quantity["area"]);
    if (part.fraction) add("MaterialVolume", values_.size(*part.fraction, 3), quantity["volume"]);
  });
  values_.attach(element, "Material Quantities", quantities, properties);
  if (has_layers) return;
  for (MaterialPart& part : parts) {
    const bool is_share = parts.size() > 1 && whole_volume > 0;
    part.fraction =
        is_share && part.fraction ? std::optional(round_stored(*part.fraction / whole_volume)) : std::nullopt;
    if (parts.size() > 1 && !part.name.empty()) part.role = MaterialPart::Role::kConstituent;
  }
  draft_.set_materials(element, draft_.keep<MaterialPart>(parts));
}

}  // namespace bimq::speckle
