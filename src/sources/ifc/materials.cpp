#include "sources/ifc/materials.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>

#include "sources/ifc/property_sets.hpp"
#include "sources/ifc/relations.hpp"

namespace bimq::ifc {
namespace {

using SetsByMaterial = boost::unordered_flat_map<uint64_t, std::vector<const PropertySet*>>;

SetsByMaterial read_material_sets(const Decoding& decoding) {
  using OwnedSet = std::pair<uint64_t, const PropertySet*>;
  const auto read = [](Decoder& decoder, const Entity& definition, std::vector<OwnedSet>& out) {
    out.emplace_back(definition["Material"].reference().value_or(0), decode_set(decoder, definition));
  };
  SetsByMaterial sets;
  for (const auto& [material, set] :
       decoding.collect<OwnedSet>(decoding.document.listed("IfcMaterialProperties"), read)) {
    sets[material].push_back(set);
  }
  return sets;
}

// Flattens a material, list, set or usage into parts, and remembers each: thousands of usages share one layer set.
class MaterialReader {
 public:
  MaterialReader(Decoder& decoder, const SetsByMaterial& sets) : decoder_(decoder), sets_(sets) {}

  // Nothing if it is missing or no material.
  std::optional<MaterialParts> parts_of(uint64_t ref) {
    if (const auto found = known_.find(ref); found != known_.end()) return found->second;
    Entity entity;
    if (!decoder_.load(ref, entity)) return std::nullopt;
    if (const std::optional<uint64_t> set = entity.either("ForLayerSet", "ForProfileSet").reference()) {
      if (const auto found = known_.find(*set); found != known_.end()) return found->second;
      if (!decoder_.load(*set, entity)) return std::nullopt;
    }
    std::vector<MaterialPart> parts;
    const Parameter members = members_of(entity);
    if (members.is_null() && !entity.is("IfcMaterialConstituentSet")) {
      parts.push_back(read_part(entity));
    } else {
      read_members(entity, members, parts);
    }
    return known_[entity.place().ref] = decoder_.writer().copy<MaterialPart>(parts);
  }

  static MaterialPart gap(Place place) {
    MaterialPart part{.place = place};
    part.flaws.add(Flaw::kMissingReference);
    return part;
  }

 private:
  static Parameter members_of(const Entity& set) {
    const Parameter members = set.either("MaterialLayers", "Materials");
    return members.is_null() ? set.either("MaterialConstituents", "MaterialProfiles") : members;
  }

  void read_members(const Entity& set, const Parameter& members, std::vector<MaterialPart>& parts) {
    Flaws flaws;
    const std::string_view name = decoder_.text(set.either("LayerSetName", "Name"), flaws);
    Entity member;
    members.for_each([&](const Parameter& reference) {
      parts.push_back(decoder_.load(reference, member) ? read_part(member) : gap(set.place()));
      parts.back().set_name = name;
      parts.back().flaws.add(flaws);
    });
  }

  MaterialPart read_part(const Entity& entity) {
    MaterialPart part{.place = entity.place()};
    if (entity.is("IfcMaterial")) {
      read_material(entity, part);
      return part;
    }
    if (entity.is_a("IfcMaterialLayer")) part.role = MaterialPart::Role::kLayer;
    if (entity.is_a("IfcMaterialConstituent")) part.role = MaterialPart::Role::kConstituent;
    if (entity.is_a("IfcMaterialProfile")) part.role = MaterialPart::Role::kProfile;
    if (part.role == MaterialPart::Role::kMaterial) return gap(entity.place());
    part.part_name = decoder_.text(entity["Name"], part.flaws);
    part.thickness = decoder_.attribute(entity, "LayerThickness", part.flaws).number();
    part.fraction = decoder_.attribute(entity, "Fraction", part.flaws).number();
    part.profile_ref = entity["Profile"].reference().value_or(0);
    if (Entity material; decoder_.load(entity["Material"], material) && material.is("IfcMaterial")) {
      read_material(material, part);
    } else if (!entity["Material"].is_null()) {
      part.flaws.add(Flaw::kMissingReference);
    }
    if (part.category.empty()) part.category = decoder_.text(entity["Category"], part.flaws);
    return part;
  }

  void read_material(const Entity& material, MaterialPart& part) {
    part.name = decoder_.text(material["Name"], part.flaws);
    part.category = decoder_.text(material["Category"], part.flaws);
    part.material_place = material.place();
    if (const auto found = sets_.find(material.place().ref); found != sets_.end()) {
      part.property_sets = decoder_.writer().copy<const PropertySet*>(found->second);
    }
  }

  Decoder& decoder_;
  const SetsByMaterial& sets_;
  boost::unordered_flat_map<uint64_t, MaterialParts> known_;
};

}  // namespace

std::vector<MaterialParts> read_materials(const Decoding& decoding, const ElementTable& table) {
  const SetsByMaterial sets = read_material_sets(decoding);
  const std::vector<Assignment> assignments =
      read_assignments(decoding, table, "IfcRelAssociatesMaterial", "RelatingMaterial");
  std::vector<MaterialParts> assigned(assignments.size());
  parallel_for(assignments.size(), 4 * Decoding::kGrain, [&](size_t begin, size_t end) {
    decoding.with_decoder([&](Decoder& decoder) {
      MaterialReader reader(decoder, sets);
      for (size_t at = begin; at < end; ++at) {
        const std::optional<MaterialParts> parts = reader.parts_of(assignments[at].target);
        const Place element = table.elements[assignments[at].element].place();
        assigned[at] = parts ? *parts : MaterialParts(decoder.writer().store(MaterialReader::gap(element)), 1);
      }
    });
  });

  std::vector<MaterialParts> by_element(table.elements.size());
  boost::unordered_flat_map<ElementId, std::vector<MaterialPart>> several;  // IFC allows one, but files have more.
  for (size_t at = 0; at < assignments.size(); ++at) {
    MaterialParts& first = by_element[assignments[at].element];
    if (first.empty()) first = assigned[at];
    if (assigned[at].empty() || assigned[at].data() == first.data()) continue;
    std::vector<MaterialPart>& all =
        several.try_emplace(assignments[at].element, first.begin(), first.end()).first->second;
    const bool is_new = std::ranges::search(all, assigned[at], {}, &MaterialPart::place, &MaterialPart::place).empty();
    if (is_new) all.insert(all.end(), assigned[at].begin(), assigned[at].end());
  }
  decoding.with_decoder([&](Decoder& decoder) {
    for (const auto& [element, parts] : several) by_element[element] = decoder.writer().copy<MaterialPart>(parts);
  });
  return by_element;
}

}  // namespace bimq::ifc
