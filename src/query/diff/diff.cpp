#include "query/diff/diff.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "policy/policy.hpp"
#include "query/absent_name.hpp"
#include "query/diff/notes.hpp"
#include "query/diff/rows.hpp"
#include "query/diff/sieve.hpp"
#include "query/digest.hpp"
#include "query/reply.hpp"
#include "query/selection.hpp"

namespace bimq::diff {
namespace {

constexpr double kUsualTolerance = 0.001;  // m

// A storey or class that only one revision has is no mistake: the other just has nothing there.
Elements choose(const Revisions& revisions, const Arguments& arguments, Both<Notes>& notes) {
  size_t failures = 0;
  const auto chosen_in = [&](const View& view, Notes& said) {
    Answer answer;
    std::vector<ElementId> chosen;
    try {
      chosen = select(view, arguments, answer).elements;
    } catch (const AbsentName& error) {
      // Beside other classes or under a "not", it would take with it what that revision does have.
      const bool among_others = arguments.list("type").size() > 1 || arguments.has("where");
      if (among_others && dynamic_cast<const AbsentClass*>(&error) != nullptr) {
        throw usage_error("{}\nA class that only one revision has must be the only `type`, with no `where`.",
                          error.what());
      }
      if (++failures == 2) throw;
      answer.note("Nothing was selected: {}", error.what());
    }
    said = std::move(answer.notes);
    std::ranges::copy(view.notes_on(answer.flaws), std::back_inserter(said));
    return chosen;
  };
  return {chosen_in(revisions.before, notes.before), chosen_in(revisions.after, notes.after)};
}

void load(const Elements& needed, bool with_shapes, Terms& terms) {
  parallel_for(2, 1, [&](size_t at, size_t /*end*/) {
    const View& view = at == 0 ? terms.revisions.before : terms.revisions.after;
    const std::vector<ElementId>& elements = at == 0 ? needed.before : needed.after;
    in_revision(at == 0 ? "old" : "new", [&] {
      if (with_shapes) (at == 0 ? terms.shapes.before : terms.shapes.after) = read_shapes(view, elements);
      view.load_properties(elements);
      if (!elements.empty()) std::ignore = view.materials(elements[0]);  // One call reads them all.
    });
  });
}

std::vector<Difference> differences_in(std::span<const Pair> pairs, const Terms& terms) {
  return parallel_collect<Difference>(pairs.size(), 1024, [&](size_t begin, size_t end, auto& out) {
    Comparer comparer(terms);
    for (const Pair pair : pairs.subspan(begin, end - begin)) {
      if (pair.before == kNoElement || pair.after == kNoElement) {
        out.push_back({pair, {{.kind = pair.before == kNoElement ? Change::Kind::kAdded : Change::Kind::kRemoved}}});
      } else if (Changes changes = comparer.changes(pair); !changes.empty()) {
        out.push_back({pair, std::move(changes)});
      }
    }
  });
}

Notes blanked(const View& view, Notes notes) {
  const FileNames names(view);
  for (std::string& note : notes) note = names.blanked_in_prose(note);
  return notes;
}

void append(Notes& notes, const Notes& more) { notes.insert(notes.end(), more.begin(), more.end()); }

Datum reply_with(const Revisions& revisions, Answer answer, const Both<Notes>& notes, const Arguments& arguments,
                 Audience audience) {
  const auto& [before, after] = revisions;
  Answer nameless{.row_count = answer.row_count,
                  .row = [&](size_t at) { return without_file_names(revisions, answer.row(at)); },
                  .summary = answer.summary,
                  .notes = answer.notes};
  append(nameless.notes, by_revision({blanked(before, notes.before), blanked(after, notes.after)}));
  const Datum policy = policy_applied(after.policy(), before.elements_withheld() + after.elements_withheld());
  const std::string digest = digest_of(primitive().name, nameless, policy, {});
  append(answer.notes, by_revision(notes));
  append(answer.notes, by_revision({before.remarks(), after.remarks()}));
  return paged_reply(primitive().name, answer, arguments, audience, after.policy(), policy).set("digest", digest);
}

}  // namespace

const Primitive& primitive() {
  static const Primitive kDiff = [] {
    using enum Parameter::Kind;
    Primitive made{
        .name = "diff",
        .description =
            "What changed between two revisions, matched by id: a row for each element added or removed and each "
            "field changed, citing both. Filters match in either revision.",
        .example = "type=IfcDoor geometry=true",
        .parameters = {
            {.name = "geometry", .kind = kFlag, .description = "Also find moved and reshaped elements (false)"},
            {.name = "tolerance", .kind = kNumber, .description = "For geometry, in m (0.001)", .unit = "m"},
            {.name = "change", .kind = kList, .description = "Only these: added, removed, changed, moved, reshaped"},
            {.name = "only", .kind = kList, .description = "Fields to compare, with * for any text"},
            {.name = "ignore", .kind = kList, .description = "Fields not to compare"}}};
    for (const std::span<const Parameter> shared : {filter_parameters(), paging_parameters()}) {
      for (const Parameter& parameter : shared) made.parameters.emplace_back(parameter).shared = true;
    }
    return made;
  }();
  return kDiff;
}

Datum call(const View& before, const View& after, const Arguments& arguments, Audience audience) {
  if (after.policy() != nullptr) after.policy()->require_query(primitive().name);
  const Sieve sieve(after, arguments);
  const bool implied = sieve.needs_shapes() || arguments.has("tolerance");
  const bool with_shapes = arguments.flag("geometry", implied);
  if (implied && !with_shapes) throw usage_error("tolerance, moved and reshaped need geometry=true");
  Terms terms{.revisions = {before, after}, .shape_tolerance = arguments.number("tolerance").value_or(kUsualTolerance)};
  if (terms.shape_tolerance <= 0) throw usage_error("tolerance must be more than 0, such as 5mm");

  Both<Notes> notes;
  const Elements chosen = choose(terms.revisions, arguments, notes);
  const Elements needed = with_counterparts(terms.revisions, chosen);
  load(needed, with_shapes, terms);
  std::vector<Pair> pairs = match(terms, needed);
  std::erase_if(pairs, [&](Pair pair) {
    return !std::ranges::binary_search(chosen.before, pair.before) &&
           !std::ranges::binary_search(chosen.after, pair.after);
  });
  std::vector<Difference> differences = differences_in(pairs, terms);
  const size_t unchanged = pairs.size() - differences.size();

  Answer answer;
  note_new_ids(terms.revisions, pairs, answer);
  sieve.apply(differences, answer);
  list_changes(terms.revisions, differences, answer);
  answer.summary = Datum::object().set("compared", pairs.size()).set("unchanged", unchanged);
  const Datum counts = totals(terms.revisions, differences, with_shapes);
  for (const auto& [key, value] : *counts.members()) answer.summary.add(key, value);
  if (differences.empty()) {
    answer.note("No change{} among {}.", unchanged < pairs.size() ? " of the kind asked for" : "",
                counted(pairs.size(), "element"));
  }
  if (!with_shapes) answer.note("Positions, shapes and profiles were not compared; geometry=true does that.");
  note_limits(terms, pairs, answer);
  const Both<Notes> flaws = notes_on_flaws(terms.revisions, differences);
  append(notes.before, flaws.before);
  append(notes.after, flaws.after);
  return reply_with(terms.revisions, std::move(answer), notes, arguments, audience);
}

void in_revision(std::string_view which, const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::kRefused || error.kind() == ErrorKind::kCancelled) throw;
    throw Error(error.kind(), fmt::format("the {} revision: {}", which, error.what()));
  }
}

}  // namespace bimq::diff
