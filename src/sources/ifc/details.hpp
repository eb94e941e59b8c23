#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "model/details.hpp"
#include "sources/ifc/decoder.hpp"

namespace bimq::ifc {

// Reads each kind of detail, for the whole file, on first use.
class DetailStore {
 public:
  explicit DetailStore(const Decoding& decoding) : decoding_(decoding) {}

  [[nodiscard]] std::vector<Resource> resources(schema::Term ifc_class) const;
  [[nodiscard]] std::span<const std::string_view> texts(Details::Text kind, uint64_t ref) const;

 private:
  template <typename Item>
  using ByRef = boost::unordered_flat_map<uint64_t, std::vector<Item>>;

  struct Attached {
    ByRef<const PropertySet*> sets;
    ByRef<Classification> classifications;
  };

  [[nodiscard]] Attached read_attached() const;
  [[nodiscard]] ByRef<std::string_view> read_texts(Details::Text kind) const;

  const Decoding& decoding_;
  Lazy<Attached> attached_;
  std::array<Lazy<ByRef<std::string_view>>, Details::kTextKinds> texts_;
};

}  // namespace bimq::ifc
