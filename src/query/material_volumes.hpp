#pragma once

#include <map>

#include "query/grouping.hpp"

namespace bimq {

// What is known of one material over some elements.
struct MaterialUse {
  // Sets elements, volume_m3 and without_volume.
  [[nodiscard]] Datum added_to(Datum row) const;

  const MaterialPart* first = nullptr;
  size_t elements = 0;
  size_t with_volume = 0;
  size_t last = SIZE_MAX;  // The position that was last counted.
  Sum volume;
};

// The volumes of a selection, shared out among its materials.
class MaterialVolumes {
 public:
  // Notes what is approximate, left out or not allocated, and why.
  MaterialVolumes(const View& view, const Selection& selection, std::string_view quantity, Answer& answer);

  // By name. `members` are positions in the selection.
  [[nodiscard]] std::map<std::string_view, MaterialUse> uses(std::span<const size_t> members) const;
  // The volume that is known, but not which of the element's materials it is of.
  [[nodiscard]] double unallocated() const { return unallocated_; }
  [[nodiscard]] const Tally& sources() const { return sources_; }

 private:
  void note_shares(Answer& answer);

  const View& view_;
  const Selection& selection_;
  std::vector<std::optional<double>> volumes_;  // None for a part whose whole is counted.
  Tally sources_;
  double unallocated_ = 0;
};

// Of the layers; nothing if none has a thickness.
std::optional<double> total_thickness(MaterialParts parts);

}  // namespace bimq
