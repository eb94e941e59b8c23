#include "sources/ifc/property_store.hpp"

#include <algorithm>
#include <numeric>

#include "base/sorted.hpp"
#include "sources/ifc/property_sets.hpp"
#include "sources/ifc/relations.hpp"

namespace bimq::ifc {
namespace {

constexpr size_t kGrain = 256;

Buckets<uint64_t> read_set_refs(const Decoding& decoding, const ElementTable& table) {
  std::vector<Assignment> all =
      read_assignments(decoding, table, "IfcRelDefinesByProperties", "RelatingPropertyDefinition");
  const std::vector<Assignment> of_types = decoding.collect<Assignment>(
      decoding.document.listed("IfcTypeObject"), [&](Decoder&, const Entity& type, std::vector<Assignment>& out) {
        const ElementId element = table.with_ref(type.place().ref);
        type["HasPropertySets"].for_each([&](const Parameter& reference) {
          if (element != kNoElement) out.push_back({.target = reference.reference().value_or(0), .element = element});
        });
      });
  all.insert(all.end(), of_types.begin(), of_types.end());
  return {all, [](const Assignment& one) { return one.element; }, [](const Assignment& one) { return one.target; }};
}

// Positions in `refs`, ordered so that each page of the file is read once.
std::vector<size_t> in_file_order(const step::Index& index, std::span<const uint64_t> refs) {
  std::vector<uint64_t> offsets(refs.size());
  parallel_for(refs.size(), 16 * kGrain, [&](size_t begin, size_t end) {
    step::Index::Finder finder(index);
    for (size_t at = begin; at < end; ++at) {
      if (const step::Entry* entry = finder.find(refs[at])) offsets[at] = entry->offset;
    }
  });
  std::vector<size_t> order(refs.size());
  std::iota(order.begin(), order.end(), 0);
  const auto earlier = [&](size_t a, size_t b) { return std::pair(offsets[a], a) < std::pair(offsets[b], b); };
  if (!std::ranges::is_sorted(offsets)) parallel_sort(order.begin(), order.end(), earlier);
  return order;
}

}  // namespace

PropertyStore::PropertyStore(const Decoding& decoding, const ElementTable& table)
    : decoding_(decoding), table_(table), set_refs_(read_set_refs(decoding, table)), loaded_(table.elements.size()) {}

void PropertyStore::load(std::span<const ElementId> elements) const {
  const auto is_loaded = [&](ElementId element) { return loaded_[element].load(std::memory_order_acquire) != nullptr; };
  if (std::ranges::all_of(elements, is_loaded)) return;

  const std::scoped_lock lock(mutex_);
  std::vector<ElementId> wanted(elements.begin(), elements.end());
  std::erase_if(wanted, is_loaded);
  decode_sets_of(wanted);
  decoding_.for_each(wanted.size(), kGrain, [&](Decoder& decoder, size_t at) {
    Entity entity;
    table_.load(decoder, wanted[at], entity);
    const std::span<const uint64_t> refs = set_refs_.of(wanted[at]);
    std::vector<const PropertySet*> sets;
    sets.reserve(refs.size() + 1);
    sets.push_back(decode_attributes(decoder, entity));
    for (const uint64_t ref : refs) {
      const PropertySet* set = sets_by_ref_.find(ref)->second;
      sets.push_back(set != nullptr ? set : missing_set(decoder, entity.place()));
    }
    const PropertySets kept = decoder.writer().copy<const PropertySet*>(sets);
    loaded_[wanted[at]].store(decoder.writer().store(kept), std::memory_order_release);
  });
}

void PropertyStore::decode_sets_of(std::span<const ElementId> elements) const {
  std::vector<uint64_t> refs;
  for (const ElementId element : elements) {
    for (const uint64_t ref : set_refs_.of(element)) {
      if (!sets_by_ref_.contains(ref)) refs.push_back(ref);
    }
  }
  parallel_sort(refs.begin(), refs.end(), std::less<>());
  drop_repeats(refs);
  const std::vector<size_t> order = in_file_order(decoding_.document.index(), refs);

  std::vector<const PropertySet*> sets(refs.size());
  decoding_.for_each(refs.size(), kGrain, [&](Decoder& decoder, size_t turn) {
    const size_t at = order[turn];
    if (Entity definition; decoder.load(refs[at], definition)) sets[at] = decode_set(decoder, definition);
  });
  sets_by_ref_.reserve(sets_by_ref_.size() + refs.size());
  for (size_t at = 0; at < refs.size(); ++at) sets_by_ref_.emplace(refs[at], sets[at]);
}

PropertySets PropertyStore::sets_of(ElementId element) const {
  load({&element, 1});
  return *loaded_[element].load(std::memory_order_acquire);
}

}  // namespace bimq::ifc
