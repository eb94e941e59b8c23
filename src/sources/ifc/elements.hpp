#pragma once

#include <vector>

#include "model/element.hpp"
#include "sources/ifc/decoder.hpp"

namespace bimq::ifc {

// Every object and type of the file, in the model's order, with its own attributes.
struct ElementTable {
  explicit ElementTable(const Decoding& decoding);

  [[nodiscard]] ElementId with_ref(uint64_t ref) const {
    const Numbered* found = by_ref_.find(ref);
    return found != nullptr ? found->element : kNoElement;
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

 private:
  struct Numbered {
    uint64_t id;  // Of its statement.
    ElementId element;
  };

  // `in_file_order` has no element for a statement that turned out to be none.
  void index_refs(const Document& document, std::span<Numbered> in_file_order);

  step::Run<Numbered> by_ref_;
};

}  // namespace bimq::ifc
