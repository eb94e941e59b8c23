#include "query/material_volumes.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "query/preferred_quantity.hpp"

namespace bimq {
namespace {

// Nothing where the file does not say how the element's volume divides.
std::optional<double> share_of(const MaterialPart& part, MaterialParts parts, std::optional<double> thickness) {
  if (thickness) return part.thickness.value_or(0) / *thickness;
  if (part.fraction) return part.fraction;
  const auto same = [&](const MaterialPart& other) { return other.name == part.name; };
  return std::ranges::all_of(parts, same) ? std::optional(1.0 / static_cast<double>(parts.size())) : std::nullopt;
}

// What is left for the parts that have no share. Nothing if all have one.
std::optional<double> unshared(MaterialParts parts, std::optional<double> thickness) {
  double left = 1;
  bool lacking = false;
  for (const MaterialPart& part : parts) {
    const std::optional<double> share = share_of(part, parts, thickness);
    left -= share.value_or(0);
    lacking = lacking || !share;
  }
  return lacking ? std::optional(std::max(left, 0.0)) : std::nullopt;
}

}  // namespace

std::optional<double> total_thickness(MaterialParts parts) {
  Sum sum;
  for (const MaterialPart& part : parts) sum.add(part.thickness.value_or(0));
  return sum.value() > 0 ? std::optional(sum.value()) : std::nullopt;
}

Datum MaterialUse::added_to(Datum row) const {
  return std::move(row)
      .set("elements", elements)
      .set("volume_m3", with_volume > 0 ? Datum(round_significant(volume.value(), 6)) : Datum())
      .set("without_volume", elements - with_volume);
}

MaterialVolumes::MaterialVolumes(const View& view, const Selection& selection, std::string_view quantity,
                                 Answer& answer)
    : view_(view), selection_(selection), volumes_(selection.elements.size()) {
  const std::vector<std::optional<Found>> found = preferred_quantities(view, selection, kSolidVolume, quantity, answer);
  std::vector<bool> counted_whole(view.capacity());
  for (size_t at = 0; at < found.size(); ++at) {
    counted_whole[selection.elements[at]] = found[at] && !view.materials(selection.elements[at]).empty();
  }
  size_t parts_left_out = 0;
  size_t unmeasured = 0;
  for (size_t at = 0; at < found.size(); ++at) {
    const MaterialParts parts = view.materials(selection.elements[at]);
    for (const MaterialPart& part : parts) answer.flaws.add(part.flaws, part.place);
    const bool in_whole = std::ranges::any_of(view.links(Relation::kAggregates).to(selection.elements[at]),
                                              [&](const Link& link) { return counted_whole[link.from]; });
    const std::optional<Found>& volume = found[at];
    if (in_whole && volume) ++parts_left_out;
    if (in_whole || parts.empty()) continue;
    if (volume) {
      sources_.add(volume->label());
      volumes_[at] = volume->value.number();
    } else {
      ++unmeasured;
    }
  }
  note_shares(answer);
  if (parts_left_out > 0)
    answer.note("The volumes leave out {}, whose whole is counted.", counted(parts_left_out, "part"));
  if (unmeasured > 0)
    answer.note("The volumes leave out {} with a material but no volume to share out.", counted(unmeasured, "element"));
}

void MaterialVolumes::note_shares(Answer& answer) {
  size_t layered = 0;
  size_t undivided = 0;
  Sum left;
  for (size_t at = 0; at < volumes_.size(); ++at) {
    const std::optional<double> volume = volumes_[at];
    if (!volume) continue;
    const MaterialParts parts = view_.materials(selection_.elements[at]);
    const std::optional<double> thickness = total_thickness(parts);
    if (thickness && parts.size() > 1) ++layered;
    if (const std::optional<double> share = unshared(parts, thickness)) {
      left.add(*volume * *share);
      ++undivided;
    }
  }
  unallocated_ = round_significant(left.value(), 6);
  if (layered > 0)
    answer.note("The volume of {} is shared out by layer thickness, which is approximate at joints.",
                counted(layered, "layered element"));
  if (undivided > 0) {
    answer.note(
        "{} m3 is allocated to no material: on {} there are several materials, and no fraction or layer thickness to "
        "divide the volume by. They count under without_volume.",
        format_real(unallocated_), counted(undivided, "element"));
  }
}

std::map<std::string_view, MaterialUse> MaterialVolumes::uses(std::span<const size_t> members) const {
  std::map<std::string_view, MaterialUse> uses;
  for (const size_t at : members) {
    const MaterialParts parts = view_.materials(selection_.elements[at]);
    const std::optional<double> thickness = total_thickness(parts);
    const std::optional<double> volume = volumes_[at];
    for (const MaterialPart& part : parts) {
      if (part.name.empty()) continue;
      MaterialUse& use = uses.try_emplace(part.name, MaterialUse{.first = &part}).first->second;
      const std::optional<double> share = share_of(part, parts, thickness);
      if (volume && share) use.volume.add(*volume * *share);
      if (std::exchange(use.last, at) == at) continue;
      ++use.elements;
      if (volume && share) ++use.with_volume;
    }
  }
  return uses;
}

}  // namespace bimq
