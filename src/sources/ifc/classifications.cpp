#include "sources/ifc/classifications.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include "base/limits.hpp"
#include "sources/ifc/relations.hpp"

namespace bimq::ifc {

std::optional<Classification> read_classification(Decoder& decoder, uint64_t ref) {
  Entity entity;
  if (!decoder.load(ref, entity)) return std::nullopt;
  Flaws flaws;
  Classification found{.place = entity.place()};
  if (entity.is("IfcClassificationNotation")) {
    std::string code;
    entity["NotationFacets"].for_each([&](const Parameter& reference) {
      if (Entity facet; decoder.load(reference, facet)) code += facet["NotationValue"].string();
    });
    found.code = decoder.writer().text(code);
  } else if (entity.is("IfcClassificationReference")) {
    found.code = decoder.text(entity.either("Identification", "ItemReference"), flaws);
    found.name = decoder.text(entity["Name"], flaws);
  }
  // A reference may belong to a broader one, and so on up to the system.
  for (int depth = 0; depth < limits::kNesting && !entity.is("IfcClassification"); ++depth) {
    if (!decoder.load(entity["ReferencedSource"], entity)) return found;
  }
  if (entity.is("IfcClassification")) found.system = decoder.text(entity["Name"], flaws);
  return found;
}

Buckets<Classification> read_classifications(const Decoding& decoding, const ElementTable& table) {
  const std::vector<Assignment> assignments =
      read_assignments(decoding, table, "IfcRelAssociatesClassification", "RelatingClassification");
  std::vector<std::pair<ElementId, Classification>> all;
  decoding.with_decoder([&](Decoder& decoder) {
    boost::unordered_flat_map<uint64_t, std::optional<Classification>> known;
    for (const auto& [target, element] : assignments) {
      const auto [entry, added] = known.try_emplace(target);
      std::optional<Classification>& found = entry->second;
      if (added) found = read_classification(decoder, target);
      if (found) all.emplace_back(element, *found);
    }
  });
  return Buckets<Classification>(all);
}

}  // namespace bimq::ifc
