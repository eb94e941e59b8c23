#include "query/material_volumes.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "query/audit/against_geometry.hpp"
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

// Whether one of `wholes` already accounts for it. A beam of concrete does not account for the steel of its bars.
bool is_within(const View& view, ElementId part, const std::vector<bool>& wholes) {
  const auto accounts_for_it = [&](const Link& link) {
    if (link.from == part || !wholes[link.from]) return false;
    return !view[part].is_a("IfcReinforcingElement") ||
           std::ranges::count(view.materials(link.from), view.materials(part)[0].name, &MaterialPart::name) > 0;
  };
  ElementId below = part;
  for (int depth = 0; depth < limits::kNesting; ++depth) {
    const std::span<const Link> links = view.links(Relation::kAggregates).to(below);
    if (links.empty()) break;
    if (std::ranges::any_of(links, accounts_for_it)) return true;
    below = links[0].from;
  }
  return false;
}

Datum rounded_if(bool known, const Sum& sum) { return known ? Datum(round_significant(sum.value(), 6)) : Datum(); }

}  // namespace

std::optional<double> total_thickness(MaterialParts parts) {
  Sum sum;
  for (const MaterialPart& part : parts) sum.add(part.thickness.value_or(0));
  return sum.value() > 0 ? std::optional(sum.value()) : std::nullopt;
}

MaterialVolumes::MaterialVolumes(const View& view, const Selection& selection, const MaterialFilter& filter,
                                 std::string_view quantity, Answer& answer)
    : view_(view), selection_(selection), filter_(filter), volumes_(selection.elements.size()) {
  Selection made{.label = selection.label};
  std::vector<size_t> positions;
  for (size_t at = 0; at < volumes_.size(); ++at) {
    const MaterialParts parts = view.materials(selection.elements[at]);
    for (const MaterialPart& part : parts) answer.flaws.add(part.flaws, part.place);
    if (!parts.empty()) made.elements.push_back(selection.elements[positions.emplace_back(at)]);
  }
  if (made.elements.size() < volumes_.size()) made.label += " with a material";
  const std::vector<std::optional<Found>> found = preferred_quantities(view, made, kSolidVolume, quantity, answer);
  std::vector<bool> measured(view.capacity());
  for (size_t at = 0; at < found.size(); ++at) measured[made.elements[at]] = found[at].has_value();

  size_t parts_left_out = 0;
  size_t unmeasured = 0;
  for (size_t at = 0; at < found.size(); ++at) {
    const std::optional<Found>& volume = found[at];
    if (is_within(view, made.elements[at], measured)) {
      if (volume) ++parts_left_out;
    } else if (volume) {
      sources_.add(volume->label());
      const Volume held = quantity.empty() ? held_against_shape(made.elements[at], *volume)
                                           : Volume{.used = volume->value.number().value_or(0)};
      if (held.disputed) ++disputed_;
      volumes_[positions[at]] = held;
    } else {
      ++unmeasured;
    }
  }
  if (disputed_ > 0) {
    answer.note(
        "The stored volume of {} disagrees with the shape. volume_m3 keeps it, and shape_volume_m3 is the total by "
        "shapes. `audit check=geometry` lists them; quantity=Geometry.Volume goes by shapes alone.",
        counted(disputed_, "element"));
  }
  note_shares(answer);
  if (parts_left_out > 0)
    answer.note("The volumes leave out {}, whose whole is counted.", counted(parts_left_out, "part"));
  if (unmeasured > 0)
    answer.note("The volumes leave out {} with a material but no volume to share out.", counted(unmeasured, "element"));
}

MaterialVolumes::Volume MaterialVolumes::held_against_shape(ElementId element, const Found& found) const {
  const double used = found.value.number().value_or(0);
  if (found.origin == Found::Origin::kComputed || view_.withholds(kSolidVolume.computed, false))
    return {.used = used, .by_shape = used};
  return {.used = used,
          .by_shape = find_figure(kSolidVolume.computed)->of(view_, element).value_or(used),
          .disputed = disagrees_with_geometry(view_, element, found)};
}

void MaterialVolumes::note_shares(Answer& answer) {
  size_t layered = 0;
  Tally undivided;
  Sum left;
  for (size_t at = 0; at < volumes_.size(); ++at) {
    const std::optional<Volume>& volume = volumes_[at];
    if (!volume) continue;
    const MaterialParts parts = view_.materials(selection_.elements[at]);
    const std::optional<double> thickness = total_thickness(parts);
    if (thickness && parts.size() > 1) ++layered;
    if (const std::optional<double> share = unshared(parts, thickness)) {
      left.add(volume->used * *share);
      undivided.add(view_[selection_.elements[at]].ifc_class->name);
    }
  }
  unallocated_ = round_significant(left.value(), 6);
  if (layered > 0)
    answer.note("The volume of {} is shared out by layer thickness, which is approximate at joints.",
                counted(layered, "layered element"));
  if (!undivided.empty()) {
    answer.note(
        "{} m3 is allocated to no material: on {} there are several materials, and no fraction or layer thickness to "
        "divide the volume by: {}. They count under without_volume, and each of their materials has all of their "
        "volume under undivided_m3.",
        format_real(unallocated_), counted(undivided.total(), "element"), undivided.text(4));
  }
}

std::map<std::string_view, MaterialUse> MaterialVolumes::uses(std::span<const size_t> members) const {
  std::map<std::string_view, MaterialUse> uses;
  for (const size_t at : members) {
    const MaterialParts parts = view_.materials(selection_.elements[at]);
    const std::optional<double> thickness = total_thickness(parts);
    const std::optional<Volume>& volume = volumes_[at];
    for (const MaterialPart& part : parts) {
      if (!uses.contains(part.name) && !filter_.takes(part)) continue;
      MaterialUse& use = uses.try_emplace(part.name, MaterialUse{.first = &part}).first->second;
      const std::optional<double> share = share_of(part, parts, thickness);
      if (volume && share) {
        use.volume.add(volume->used * *share);
        use.by_shapes.add(volume->by_shape * *share);
      }
      if (std::exchange(use.last, at) == at) continue;
      ++use.elements;
      if (volume && share) ++use.with_volume;
      if (volume && !share) use.undivided.add(volume->used * unshared(parts, thickness).value_or(0));
    }
  }
  return uses;
}

Datum MaterialVolumes::with_figures(Datum row, const MaterialUse& use) const {
  row.set("elements", use.elements).set("volume_m3", rounded_if(use.with_volume > 0, use.volume));
  if (disputed_ > 0) row.set("shape_volume_m3", rounded_if(use.with_volume > 0, use.by_shapes));
  row.set("without_volume", use.elements - use.with_volume);
  if (unallocated_ > 0) row.set("undivided_m3", rounded_if(use.undivided.value() > 0, use.undivided));
  return row;
}

}  // namespace bimq
