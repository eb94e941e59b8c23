#include "sources/ifc/other_ids.hpp"

#include <algorithm>

namespace bimq::ifc {

OtherIds::OtherIds(const Decoding& decoding) {
  const std::vector<const step::Entry*> entries =
      decoding.document.index().entries(decoding.document.vocabulary().kinds_where([](const schema::Class& ifc_class) {
        return ifc_class.is_a("IfcRoot") && !ifc_class.is_a("IfcObjectDefinition");
      }));
  refs_by_id_.resize(entries.size());
  decoding.for_each(entries.size(), Decoding::kGrain, [&](Decoder& decoder, size_t at) {
    Entity entity;
    Flaws flaws;
    decoder.load(entries[at]->id, entity);
    refs_by_id_[at] = {decoder.text(entity["GlobalId"], flaws), entries[at]->id};
  });
  parallel_sort(refs_by_id_.begin(), refs_by_id_.end(), std::less<>());
}

std::vector<uint64_t> OtherIds::find(std::string_view id) const {
  std::vector<uint64_t> refs;
  for (const auto& found : std::ranges::equal_range(refs_by_id_, id, {}, [](const auto& pair) { return pair.first; })) {
    refs.push_back(found.second);
  }
  return refs;
}

}  // namespace bimq::ifc
