#include "query/diff/identity.hpp"

#include <algorithm>

#include "base/sorted.hpp"
#include "base/text.hpp"
#include "model/hierarchy.hpp"
#include "query/answer.hpp"
#include "query/fields/built_in.hpp"

namespace bimq::diff {
namespace {

using Labels = std::vector<std::pair<std::string, Place>>;

constexpr auto kTexts = std::to_array<std::pair<std::string_view, std::string_view Element::*>>({
    {"name", &Element::name},
    {"long_name", &Element::long_name},
    {"description", &Element::description},
    {"tag", &Element::tag},
    {"object_type", &Element::object_type},
    {"predefined_type", &Element::predefined_type},
});

void compare_text(std::string_view field, std::string_view before, std::string_view after, Changes& out) {
  if (before == after) return;
  out.push_back({.name = std::string(field),
                 .before = {.value = Datum::text_or_null(before)},
                 .after = {.value = Datum::text_or_null(after)}});
}

Labels group_labels(const View& view, ElementId element, const BuiltIn& field) {
  std::vector<Found> groups;
  field.find(view, element, groups);
  Labels labels;
  for (const Found& group : groups) labels.emplace_back(group.value.text(), group.place);
  sort_unique(labels, &Labels::value_type::first);
  return labels;
}

void compare_labels(std::string_view field, const Labels& before, const Labels& after, Changes& out) {
  constexpr auto kText = &Labels::value_type::first;
  const auto [from, to] = std::ranges::mismatch(before, after, {}, kText, kText);
  if (from == before.end() && to == after.end()) return;
  const auto stated = [first_unlike = static_cast<size_t>(from - before.begin())](const Labels& labels) {
    if (labels.empty()) return Stated();
    Datum list = Datum::list();
    for (const auto& label : labels) list.push(label.first);
    return Stated{.value = std::move(list), .place = labels[std::min(first_unlike, labels.size() - 1)].second};
  };
  out.push_back({.name = std::string(field), .before = stated(before), .after = stated(after)});
}

// Whether a type or container is another one. One that has only been given a new id is not.
bool is_another(const Revisions& revisions, Pair others) {
  if (others.before == kNoElement || others.after == kNoElement) return others.before != others.after;
  const std::string_view from = lasting_id(revisions.before, others.before);
  const std::string_view to = lasting_id(revisions.after, others.after);
  if (from == to && !from.empty()) return false;
  if (revisions.before.name_of(others.before) != revisions.after.name_of(others.after)) return true;
  return (!from.empty() && !revisions.after.with_id(from).empty()) ||
         (!to.empty() && !revisions.before.with_id(to).empty());
}

bool is_held_by(const View& view, ElementId element, std::string_view id) {
  return std::ranges::any_of(kPlacingRelations, [&](Relation relation) {
    return std::ranges::any_of(view.links(relation).to(element),
                               [&](const Link& link) { return view[link.from].id == id; });
  });
}

// Of several containers a reader takes the first, so two that both revisions have differ only in their order.
bool swaps_containers(const Revisions& revisions, Pair pair) {
  const Pair parents{revisions.before[pair.before].parent, revisions.after[pair.after].parent};
  return parents.before != kNoElement && parents.after != kNoElement && is_another(revisions, parents) &&
         is_held_by(revisions.after, pair.after, revisions.before[parents.before].id) &&
         is_held_by(revisions.before, pair.before, revisions.after[parents.after].id);
}

// The element, or a whole or host that it has its storey from.
bool swaps_containers_above(const Revisions& revisions, Pair pair) {
  constexpr int kMostLevels = 8;
  for (int level = 0; level < kMostLevels && !swaps_containers(revisions, pair); ++level) {
    pair = {revisions.before[pair.before].parent, revisions.after[pair.after].parent};
    if (pair.before == kNoElement || pair.after == kNoElement || is_another(revisions, pair)) return false;
  }
  return swaps_containers(revisions, pair);
}

// By name, and where the names do not tell them apart, by id too.
void add_reference(std::string_view field, const Revisions& revisions, Pair others, Changes& out) {
  const bool namesakes = revisions.before.name_of(others.before) == revisions.after.name_of(others.after);
  const auto stated = [&](const View& view, ElementId other) {
    if (other == kNoElement) return Stated();
    const Element& record = view[other];
    if (record.name.empty()) return Stated{.value = record.id, .place = record.place()};
    return Stated{.value = namesakes ? fmt::format("{} ({})", record.name, record.id) : std::string(record.name),
                  .place = record.place()};
  };
  out.push_back({.name = std::string(field),
                 .before = stated(revisions.before, others.before),
                 .after = stated(revisions.after, others.after)});
}

}  // namespace

std::string_view lasting_id(const View& view, ElementId element) {
  const Element& record = view[element];
  const size_t mark = record.id.rfind('#');
  if (mark == std::string_view::npos) return record.id;
  return record.id == ref_text(view, record.ref) || record.id == view.name_of_ref(record.ref) ? "" : record.id;
}

Labels classification_labels(const View& view, ElementId element) {
  Labels labels;
  for (const Classification& one : view.classifications(element)) {
    std::string label(trim(fmt::format("{} {}", one.code, one.name != one.code ? one.name : "")));
    if (!one.system.empty()) label += fmt::format(" ({})", one.system);
    labels.emplace_back(std::move(label), one.place);
  }
  sort_unique(labels, &Labels::value_type::first);
  return labels;
}

Identity::Identity(const Revisions& revisions)
    : revisions_(revisions),
      shows_type_(!revisions.after.withholds("type_name", true)),
      shows_storey_(!revisions.after.withholds("storey_name", true)),
      shows_space_(!revisions.after.withholds("space_name", true)),
      shows_classification_(!revisions.after.withholds("classification", true)) {
  for (const auto& text : kTexts) {
    if (!revisions.after.withholds(text.first, true)) texts_.push_back(text);
  }
  for (const std::string_view field : {"system", "zone"}) {
    if (!revisions.after.withholds(field, true)) groups_.push_back(field);
  }
}

void Identity::compare(Pair pair, Changes& out) const {
  const auto& [before, after] = revisions_;
  compare_text("class", before[pair.before].ifc_class->name, after[pair.after].ifc_class->name, out);
  for (const auto& [field, text] : texts_) compare_text(field, before[pair.before].*text, after[pair.after].*text, out);
  // Only what is known to come from Revit has a family, and a withheld one is the same in both.
  if (!before[pair.before].family.empty() && !after[pair.after].family.empty())
    compare_text("family", before[pair.before].family, after[pair.after].family, out);
  if (shows_type_) compare_type(pair, out);
  compare_place(pair, out);
  for (const std::string_view name : groups_) {
    const BuiltIn& field = *find_built_in(name);
    compare_labels(name, group_labels(before, pair.before, field), group_labels(after, pair.after, field), out);
  }
  if (!shows_classification_) return;
  compare_labels("classification", classification_labels(before, pair.before), classification_labels(after, pair.after),
                 out);
}

// A renamed type counts, since types are not listed unless they are asked for. A renamed storey is listed itself.
void Identity::compare_type(Pair pair, Changes& out) const {
  const Pair types{revisions_.before[pair.before].type, revisions_.after[pair.after].type};
  if (revisions_.before.name_of(types.before) != revisions_.after.name_of(types.after) || is_another(revisions_, types))
    add_reference("type_name", revisions_, types, out);
}

void Identity::compare_place(Pair pair, Changes& out) const {
  const Element& before = revisions_.before[pair.before];
  const Element& after = revisions_.after[pair.after];
  const Pair storeys{before.storey, after.storey};
  if (shows_storey_ && is_another(revisions_, storeys) && !swaps_containers_above(revisions_, pair))
    add_reference("storey_name", revisions_, storeys, out);
  if (before.parent == before.storey && after.parent == after.storey) return;
  if (hides_name_of(revisions_.before, before.parent) || hides_name_of(revisions_.after, after.parent)) return;
  const Pair containers{before.parent, after.parent};
  if (is_another(revisions_, containers) && !swaps_containers(revisions_, pair))
    add_reference("container", revisions_, containers, out);
}

// Another storey or room would tell that the withheld field changed.
bool Identity::hides_name_of(const View& view, ElementId container) const {
  return container != kNoElement && ((!shows_storey_ && view[container].is_a("IfcBuildingStorey")) ||
                                     (!shows_space_ && view[container].is_a("IfcSpace")));
}

}  // namespace bimq::diff
