#include "eval/score/score.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "eval/grades.hpp"
#include "eval/score/figures.hpp"

namespace bimq::eval {
namespace {

// Two datasets may use one id for different questions.
bool ask_the_same(const Datum& a, const Datum& b) {
  return std::ranges::all_of(std::array{"question", "project"}, [&](const char* key) {
    return a[key].text().empty() || b[key].text().empty() || trim(a[key].text()) == trim(b[key].text());
  });
}

Datum compare_cells(const CellRecords& a, const CellRecords& b) {
  size_t pairs[2][2] = {};  // By whether a is right, then b.
  size_t mismatched = 0;
  auto other = b.rows.begin();
  for (const Datum& record : a.rows) {
    while (other != b.rows.end() && precedes(*other, record)) ++other;
    if (other == b.rows.end() || precedes(record, *other)) continue;
    if (!ask_the_same(record, *other)) {
      ++mismatched;
    } else if (is_graded(record) && is_graded(*other)) {
      ++pairs[is_correct(record) ? 1 : 0][is_correct(*other) ? 1 : 0];
    }
  }
  const size_t only_a = pairs[1][0];
  const size_t only_b = pairs[0][1];
  const size_t n = pairs[0][0] + only_a + only_b + pairs[1][1];
  return Datum::object()
      .set("a", a.name)
      .set("b", b.name)
      .set("n", n)
      .set("both", pairs[1][1])
      .set("only_a", only_a)
      .set("only_b", only_b)
      .set("neither", pairs[0][0])
      .set("mismatched", mismatched)
      .set("difference", share(static_cast<double>(only_a) - static_cast<double>(only_b), n))
      .set("p_value", n == 0 ? Datum() : Datum(round_stored(mcnemar(only_a, only_b))))
      .set("p_holm", Datum());
}

Datum::List comparisons_of(const std::vector<CellRecords>& cells) {
  Datum::List comparisons;
  std::vector<double> p_values;
  for (auto a = cells.begin(); a != cells.end(); ++a) {
    for (auto b = a + 1; b != cells.end(); ++b) {
      if (const auto p = comparisons.emplace_back(compare_cells(*a, *b))["p_value"].number()) p_values.push_back(*p);
    }
  }
  const std::vector<double> adjusted = holm(p_values);
  auto next = adjusted.begin();
  for (Datum& comparison : comparisons) {
    if (!comparison["p_value"].is_null()) comparison.set("p_holm", round_stored(*next++));
  }
  return comparisons;
}

size_t sum_of(const Datum::List& items, std::string_view key) {
  size_t sum = 0;
  for (const Datum& item : items) sum += *item[key].integer();
  return sum;
}

// What a reader must know before quoting a figure.
Datum notes_on(const Datum::List& figures, const Datum::List& comparisons, const std::vector<std::string>& judges,
               bool priced) {
  Datum notes = Datum::list();
  if (const size_t pending = sum_of(figures, "pending")) {
    notes.push(
        fmt::format("INCOMPLETE: {} pending, not yet answered or not yet judged, and outside N. Abstentions need no "
                    "judge, so accuracy reads low until `bimq eval run` and `bimq eval judge` have finished.",
                    counted(pending, "answer")));
  }
  if (sum_of(comparisons, "mismatched") > 0) {
    notes.push("Some ids stand for different questions in different cells. The comparisons leave those out.");
  }
  if (judges.size() > 1) notes.push(fmt::format("The grades come from different judges: {}.", join_some(judges, 5)));
  std::vector<std::string> unpriced;
  for (const Datum& cell : figures) {
    const Datum& usage = cell["usage"];
    if (priced && (usage["cost"].is_null() || usage["cost"]["measured"] != usage["tokens"]["measured"])) {
      unpriced.emplace_back(cell["cell"].is_null() ? "these grades" : cell["cell"].text());
    }
  }
  if (!unpriced.empty()) notes.push(fmt::format("A price or the tokens are missing for {}.", join_some(unpriced, 5)));
  return notes;
}

}  // namespace

Datum score(const std::vector<CellRecords>& cells, const std::vector<std::string>& prices, uint64_t seed,
            size_t resamples) {
  const Prices price_list(prices, distinct_in(cells, "llm"));
  const Bootstrap bootstrap(seed, resamples);
  Datum::List figures;
  for (const CellRecords& cell : cells) figures.push_back(figures_of(cell, bootstrap, price_list));
  Datum::List comparisons = comparisons_of(cells);
  Datum notes = notes_on(figures, comparisons, distinct_in(cells, "judge"), !prices.empty());
  return Datum::object()
      .set("cells", std::move(figures))
      .set("comparisons", std::move(comparisons))
      .set("bootstrap", Datum::object().set("seed", seed).set("resamples", resamples))
      .set("notes", std::move(notes));
}

}  // namespace bimq::eval
