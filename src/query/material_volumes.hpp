#pragma once

#include <map>

#include "query/grouping.hpp"
#include "query/material_filter.hpp"

namespace bimq {

// What is known of one material over some elements.
struct MaterialUse {
  const MaterialPart* first = nullptr;
  size_t elements = 0;
  size_t with_volume = 0;
  size_t last = SIZE_MAX;  // The position that was last counted.
  Sum volume;
  Sum by_shapes;  // The same, with a shape's volume for the stored one wherever there is one.
  Sum undivided;  // What it shares with other materials in no stated proportion.
};

// The volumes of a selection, shared out among the materials that the filter takes.
class MaterialVolumes {
 public:
  // Notes what is approximate, disputed, left out or not allocated, and why.
  MaterialVolumes(const View& view, const Selection& selection, const MaterialFilter& filter, std::string_view quantity,
                  Answer& answer);

  // By name. `members` are positions in the selection.
  [[nodiscard]] std::map<std::string_view, MaterialUse> uses(std::span<const size_t> members) const;
  // Sets elements, volume_m3 and without_volume, and if any row needs them shape_volume_m3 and undivided_m3.
  [[nodiscard]] Datum with_figures(Datum row, const MaterialUse& use) const;
  // The volume that is known, but not which of the element's materials it is of.
  [[nodiscard]] double unallocated() const { return unallocated_; }
  [[nodiscard]] const Tally& sources() const { return sources_; }

 private:
  struct Volume {
    double used = 0;
    double by_shape = 0;
    bool disputed = false;
  };

  [[nodiscard]] Volume held_against_shape(ElementId element, const Found& found) const;
  void note_shares(Answer& answer);

  const View& view_;
  const Selection& selection_;
  const MaterialFilter& filter_;
  std::vector<std::optional<Volume>> volumes_;  // None for a part whose whole is counted.
  Tally sources_;
  size_t disputed_ = 0;
  double unallocated_ = 0;
};

// Of the layers; nothing if none has a thickness.
std::optional<double> total_thickness(MaterialParts parts);

}  // namespace bimq
