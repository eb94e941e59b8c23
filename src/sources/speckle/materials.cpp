#include "sources/speckle/materials.hpp"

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

bool Materials::is_layer(const Node& entry) { return entry["thickness"]->number() && entry["value"]->is_null(); }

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

Materials::Parts Materials::with_quantities(Parts parts, const Node& quantities) {
  const bool layered = !parts.empty();
  boost::unordered_flat_map<std::string_view, size_t> without_quantities;  // Each material's first layer.
  for (size_t at = 0; at < parts.size(); ++at) without_quantities.emplace(parts[at].name, at);
  for_each(quantities, [&](const Node& entry) {
    const Loader::Scope scope(loader_);
    const Node quantity = loader_.follow(entry);
    if (!quantity->is_object() || is_bookkeeping(entry->key())) return;
    MaterialPart part = material_of(quantity);
    part.place = values_.place(quantity);
    std::vector<Property> sizes;
    for (const auto& [key, name, power] : {std::tuple("area", "Area", 2), {"volume", "Volume", 3}}) {
      if (const std::optional<double> size = size_of(quantity, key, power))
        sizes.push_back(draft_.property(name, values_.size(*size, power), values_.place(quantity[key])));
    }
    if (!sizes.empty()) {
      const PropertySet* set =
          draft_.make_set("Material Quantities", sizes, values_.place(quantity), PropertySet::Kind::kQuantities);
      part.property_sets = draft_.keep<const PropertySet*>({&set, 1});
    }
    if (const auto layer = without_quantities.find(part.name); layer != without_quantities.end()) {
      parts[layer->second].category = part.category;
      parts[layer->second].property_sets = part.property_sets;
      without_quantities.erase(layer);
      return;
    }
    if (!part.name.empty() && (layered || quantities->size() > 1)) part.role = MaterialPart::Role::kConstituent;
    parts.push_back(part);
  });
  return parts;
}

}  // namespace bimq::speckle
