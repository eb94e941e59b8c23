#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/model.hpp"

namespace bimq::joining {

// One file of several, with the policy already applied.
struct Part {
  std::string name;
  std::shared_ptr<const Model> model;
  Datum georeference;            // From before the policy: it places the shapes, and is never shown.
  std::string_view placeholder;  // What a redacted name reads.
  bool odd_elevations = false;   // As has_odd_elevations(), which the joined model asks once.
};

// An element as one file has it.
struct Member {
  uint32_t part = 0;
  ElementId element = kNoElement;

  auto operator<=>(const Member&) const = default;
  [[nodiscard]] const Element& in(std::span<const Part> parts) const { return parts[part].model->elements()[element]; }
};

// A joined model's ref has the file's position above the file's own ref. An empty place stays empty.
inline constexpr unsigned kOwnRefBits = 55;
inline uint32_t part_of(uint64_t ref) { return static_cast<uint32_t>(ref >> kOwnRefBits); }
inline uint64_t own_ref(uint64_t ref) { return ref & ((uint64_t{1} << kOwnRefBits) - 1); }
// Throws an input error for a ref that leaves no room for that.
uint64_t joined_ref(uint32_t part, uint64_t ref);
inline Place joined_place(uint32_t part, Place place) {
  return place == Place() ? place : Place{joined_ref(part, place.ref), place.line};
}

// The file with the most rooms first, which is usually the architect's, and then that with the most elements. The
// order depends on nothing that a policy withholds, and on names only between files that show the same.
void put_in_order(std::vector<Part>& parts);

}  // namespace bimq::joining
