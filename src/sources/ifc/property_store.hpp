#pragma once

#include <atomic>
#include <boost/unordered/unordered_flat_map.hpp>
#include <mutex>

#include "base/buckets.hpp"
#include "sources/ifc/elements.hpp"

namespace bimq::ifc {

// Decodes the property sets of the elements that are asked about, each set once, and keeps them.
class PropertyStore {
 public:
  PropertyStore(const Decoding& decoding, const ElementTable& table);

  void load(std::span<const ElementId> elements) const;
  [[nodiscard]] PropertySets sets_of(ElementId element) const;

 private:
  void decode_sets_of(std::span<const ElementId> elements) const;

  const Decoding& decoding_;
  const ElementTable& table_;
  Buckets<uint64_t> set_refs_;  // By element.

  // Readers of loaded elements take no lock.
  mutable std::vector<std::atomic<const PropertySets*>> loaded_;
  mutable std::mutex mutex_;
  mutable boost::unordered_flat_map<uint64_t, const PropertySet*> sets_by_ref_;  // Null for a missing one.
};

}  // namespace bimq::ifc
