#include "eval/score/figures.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "base/numbers.hpp"
#include "eval/grades.hpp"
#include "query/arguments.hpp"

namespace bimq::eval {
namespace {

using Subset = std::vector<const Datum*>;
using Measure = std::function<std::optional<double>(const Datum& record)>;

size_t count_of(const Subset& records, std::string_view key, std::string_view value) {
  return std::ranges::count(records, value, [&](const Datum* record) { return (*record)[key].text(); });
}

Datum criteria_of(const Subset& answered) {
  Datum criteria = Datum::object();
  for (const std::string_view criterion : kCriteria) {
    Datum counts = Datum::object();
    for (const char* grade : {"yes", "no", "na"}) counts.set(grade, count_of(answered, criterion, grade));
    counts.set("pass_rate", share(counts["yes"].number().value_or(0), answered.size()));
    criteria.set(criterion, std::move(counts));
  }
  return criteria;
}

// Of the answers that say whether they are.
Datum grounded_rate(const Subset& answered) {
  size_t known = 0;
  double grounded = 0;
  for (const Datum* record : answered) {
    const std::optional<bool> flag = parse_flag(plain_text((*record)["grounded"]));
    known += flag ? 1 : 0;
    grounded += flag.value_or(false) ? 1 : 0;
  }
  return share(grounded, known);
}

// The mean is over N, since an error's zeros would flatter it. The total is all that was spent.
Datum spending(const Subset& records, const Measure& measure) {
  double total = 0;
  double graded_total = 0;
  size_t measured = 0;
  size_t graded = 0;
  for (const Datum* record : records) {
    const std::optional<double> amount = measure(*record);
    if (!amount) continue;
    total += *amount;
    ++measured;
    if (!is_graded(*record)) continue;
    graded_total += *amount;
    ++graded;
  }
  if (measured == 0) return {};
  return Datum::object()
      .set("mean", graded == 0 ? Datum() : Datum(round_stored(graded_total / static_cast<double>(graded))))
      .set("total", round_stored(total))
      .set("measured", measured);
}

std::optional<double> tokens_of(const Datum& record) {
  const std::optional<double> input = record["usage"]["input_tokens"].number();
  const std::optional<double> output = record["usage"]["output_tokens"].number();
  return input && output ? std::optional(*input + *output) : std::nullopt;
}

Datum usage_of(const Subset& records, const Prices& prices) {
  Datum usage = Datum::object();
  usage.set("steps", spending(records, [](const Datum& record) { return parse_real(plain_text(record["steps"])); }));
  usage.set("tokens", spending(records, tokens_of));
  for (const char* name : {"input_tokens", "cached_tokens", "cache_write_tokens", "output_tokens", "seconds"}) {
    usage.set(name, spending(records, [&](const Datum& record) { return record["usage"][name].number(); }));
  }
  usage.set("cost", spending(records, [&](const Datum& record) { return prices.cost_of(record); }));
  return usage;
}

Datum summarise(const Subset& records, const Bootstrap& bootstrap, const Prices& prices) {
  Subset answered = records;
  std::erase_if(answered, [](const Datum* record) { return (*record)["status"].text() != "answered"; });
  const size_t correct = std::ranges::count_if(answered, [](const Datum* record) { return is_correct(*record); });
  const size_t abstained = count_of(records, "status", "abstained");
  const size_t errors = count_of(records, "status", "error");
  const size_t n = answered.size() + abstained;
  Datum interval;
  if (n > 0) {
    const auto [low, high] = bootstrap.interval(correct, n);
    interval = Datum::List{low, high};
  }
  return Datum::object()
      .set("n", n)
      .set("correct", correct)
      .set("accuracy", share(static_cast<double>(correct), n))
      .set("ci95", std::move(interval))
      .set("errors", errors)
      .set("accuracy_counting_errors", share(static_cast<double>(correct), n + errors))
      .set("pending", count_of(records, "status", "pending"))
      .set("answered", answered.size())
      .set("abstained", abstained)
      .set("abstention_rate", share(static_cast<double>(abstained), n))
      .set("grounded_rate", grounded_rate(answered))
      .set("by_criterion", criteria_of(answered))
      .set("usage", usage_of(records, prices));
}

}  // namespace

Datum share(double part, size_t whole) { return whole == 0 ? Datum() : Datum(part / static_cast<double>(whole)); }

Datum figures_of(const CellRecords& cell, const Bootstrap& bootstrap, const Prices& prices) {
  Subset all;
  for (const Datum& record : cell.rows) all.push_back(&record);
  Datum figures = Datum::object().set("cell", Datum::text_or_null(cell.name));
  for (const char* key : {"llm", "mode", "augment"}) {
    const std::vector<std::string> values = distinct(cell.rows, key);
    if (values.size() == 1) figures.set(key, values.front());
  }
  figures.set("judges", distinct(cell.rows, "judge"));
  merge_into(figures, summarise(all, bootstrap, prices));

  for (const std::string key : {"category", "project"}) {
    std::map<std::string_view, Subset> groups;
    for (const Datum* record : all) groups[(*record)[key].text()].push_back(record);
    if (groups.size() == 1) groups.erase("");
    Datum by_group = Datum::object();
    for (const auto& [name, records] : groups) by_group.add(name, summarise(records, bootstrap, prices));
    figures.set("by_" + key, std::move(by_group));
  }
  return figures;
}

}  // namespace bimq::eval
