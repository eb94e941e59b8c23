#pragma once

#include <string_view>
#include <vector>

#include "sources/ifc/decoder.hpp"

namespace bimq::ifc {

// The GlobalIds of property sets and relationships, which only a citation needs.
class OtherIds {
 public:
  explicit OtherIds(const Decoding& decoding);

  [[nodiscard]] std::vector<uint64_t> find(std::string_view id) const;

 private:
  std::vector<std::pair<std::string_view, uint64_t>> refs_by_id_;
};

}  // namespace bimq::ifc
