#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <vector>

#include "model/element.hpp"
#include "sources/ifc/decoder.hpp"

namespace bimq::ifc {

// Every object and type of the file, in the model's order, with its own attributes.
struct ElementTable {
  explicit ElementTable(const Decoding& decoding);

  [[nodiscard]] ElementId with_ref(uint64_t ref) const {
    const auto found = by_ref.find(ref);
    return found != by_ref.end() ? found->second : kNoElement;
  }
  [[nodiscard]] ElementId referred_to(const Parameter& reference) const {
    const std::optional<uint64_t> ref = reference.reference();
    return ref ? with_ref(*ref) : kNoElement;
  }
  void load(Decoder& decoder, ElementId element, Entity& entity) const {
    decoder.load(*statements[element], entity);
    entity.read_as(*elements[element].ifc_class);
  }

  // Completes what an element takes from its type, once the types are assigned.
  void inherit_from_types(bool from_revit) const;

  std::span<Element> elements;  // In the document's arena.
  std::vector<const step::Listed*> statements;
  boost::unordered_flat_map<uint64_t, ElementId> by_ref;
};

}  // namespace bimq::ifc
