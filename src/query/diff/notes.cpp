#include "query/diff/notes.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "policy/policy.hpp"
#include "query/fields/stored.hpp"

namespace bimq::diff {
namespace {

bool is_matched(Pair pair) { return pair.before != kNoElement && pair.after != kNoElement; }

// How many removed elements have an added one of the same class and name.
size_t count_lookalikes(const Revisions& revisions, std::span<const Pair> pairs) {
  std::map<std::pair<std::string_view, std::string_view>, Both<size_t>> counts;
  const auto of = [&](const Element& element) -> auto& { return counts[{element.ifc_class->name, element.name}]; };
  for (const Pair pair : pairs) {
    if (pair.after == kNoElement) ++of(revisions.before[pair.before]).before;
    if (pair.before == kNoElement) ++of(revisions.after[pair.after]).after;
  }
  size_t total = 0;
  for (const auto& [label, count] : counts) total += std::min(count.before, count.after);
  return total;
}

Notes flaws_of(const View& view, std::span<const Difference> differences, ElementId Pair::* side,
               Stated Change::* stated) {
  FlawTally flaws;
  for (const Difference& difference : differences) {
    if (is_matched(difference.pair)) add_set_flaws(view, difference.pair.*side, flaws);
    for (const Change& change : difference.changes) flaws.add((change.*stated).flaws, (change.*stated).place);
  }
  Notes notes = view.notes_on(flaws);
  notes.insert(notes.end(), view.notes().begin(), view.notes().end());
  return notes;
}

}  // namespace

Notes by_revision(const Both<Notes>& notes) {
  Notes all;
  const auto add = [&](std::string note) {
    if (std::ranges::count(all, note) == 0) all.push_back(std::move(note));
  };
  for (const std::string& note : notes.before)
    add(std::ranges::count(notes.after, note) > 0 ? note : "In the old revision: " + note);
  for (const std::string& note : notes.after)
    add(std::ranges::count(notes.before, note) > 0 ? note : "In the new revision: " + note);
  return all;
}

void note_new_ids(const Revisions& revisions, std::span<const Pair> pairs, Answer& answer) {
  constexpr size_t kMany = 20;
  const auto count_with = [&](ElementId Pair::* side) {
    return pairs.size() - static_cast<size_t>(std::ranges::count(pairs, kNoElement, side));
  };
  const size_t fewer = std::min(count_with(&Pair::before), count_with(&Pair::after));
  const size_t lookalikes = count_lookalikes(revisions, pairs);
  const std::string_view id = revisions.after.id_word();
  if (lookalikes >= kMany || (lookalikes > 1 && lookalikes * 4 >= fewer)) {
    answer.note(
        "{} removed elements have an added one of the same class and name. The export probably gave them new {}s, so "
        "what changed in them is not known; export again with the {}s kept.",
        lookalikes, id, id);
  } else if (fewer > 1 && std::ranges::none_of(pairs, is_matched)) {
    answer.note("These elements have no {} in common: either all are new, or the models are not of one building.", id);
  }
}

void note_limits(const Terms& terms, std::span<const Pair> pairs, Answer& answer) {
  const auto& [before, after] = terms.revisions;
  size_t by_likeness = 0;
  size_t unbuilt = 0;
  const auto is_ambiguous = [](const View& view, ElementId element) {
    return element != kNoElement && (view[element].flaws.has(Flaw::kDuplicateId) || lasting_id(view, element).empty());
  };
  for (const Pair pair : pairs) {
    if (is_ambiguous(before, pair.before) || is_ambiguous(after, pair.after)) ++by_likeness;
    if (terms.shapes.before.empty() || !is_matched(pair)) continue;
    constexpr auto kUnbuilt = geometry::Status::kUnsupported;
    if (terms.shapes.before[pair.before].measures.quality.status == kUnbuilt ||
        terms.shapes.after[pair.after].measures.quality.status == kUnbuilt) {
      ++unbuilt;
    }
  }
  if (by_likeness > 0) {
    answer.note("For {} the {} is repeated or absent, so the most alike were paired.", counted(by_likeness, "element"),
                after.id_word());
  }
  if (unbuilt > 0)
    answer.note("{} could not be built in full, so a change there may be missed.", counted(unbuilt, "shape"));
  if (terms.tolerance.units_differ())
    answer.note("The revisions declare different units: measures were compared in SI, allowing for rounding.");
  if (after.policy() != nullptr && after.policy()->hides_elements())
    answer.note("An element that enters or leaves what the policy shows counts as added or removed.");
}

Both<Notes> notes_on_flaws(const Revisions& revisions, std::span<const Difference> differences) {
  return {flaws_of(revisions.before, differences, &Pair::before, &Change::before),
          flaws_of(revisions.after, differences, &Pair::after, &Change::after)};
}

}  // namespace bimq::diff
