#include "eval/score/tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "eval/grades.hpp"
#include "render/formats.hpp"

namespace bimq::eval {
namespace {

std::string shown(const Datum& value, std::string_view format, double factor = 1) {
  const std::optional<double> number = value.number();
  return number ? fmt::format(fmt::runtime(format), *number * factor) : "-";
}

Datum with_accuracy(Datum row, const Datum& figures, bool incomplete) {
  row.set("N", figures["n"]);
  if (incomplete) row.set("PENDING", figures["pending"]);
  row.set("correct", figures["correct"]).set("accuracy", percent(figures["accuracy"]));
  row.set("95% interval", percent_range(figures["ci95"])).set("abstained", percent(figures["abstention_rate"]));
  row.set("errors", figures["errors"]).set("counting errors", percent(figures["accuracy_counting_errors"]));
  return row;
}

Datum with_criteria(Datum row, const Datum& cell) {
  row.set("answered", cell["answered"]);
  for (const std::string_view name : kCriteria) row.set(name, percent(cell["by_criterion"][name]["pass_rate"]));
  row.set("grounded", percent(cell["grounded_rate"]));
  return row;
}

Datum with_usage(Datum row, const Datum& usage) {
  row.set("steps", shown(usage["steps"]["mean"], "{:.1f}"));
  row.set("tokens in", shown(usage["input_tokens"]["mean"], "{:.0f}"));
  row.set("of them cached", shown(usage["cached_tokens"]["mean"], "{:.0f}"));
  row.set("tokens out", shown(usage["output_tokens"]["mean"], "{:.0f}"));
  row.set("seconds", shown(usage["seconds"]["mean"], "{:.1f}"));
  row.set("cost", shown(usage["cost"]["mean"], "{:.4f}")).set("total cost", shown(usage["cost"]["total"], "{:.2f}"));
  return row;
}

Datum comparison_row(const Datum& comparison) {
  return Datum::object()
      .set("cell A", comparison["a"])
      .set("cell B", comparison["b"])
      .set("pairs", comparison["n"])
      .set("only A", comparison["only_a"])
      .set("only B", comparison["only_b"])
      .set("A - B, points", shown(comparison["difference"], "{:+.1f}", 100))
      .set("p", shown(comparison["p_value"], "{:.3g}"))
      .set("p (Holm)", shown(comparison["p_holm"], "{:.3g}"));
}

Datum flat_row(const Datum& cell, std::string_view by, std::string_view group, const Datum& figures) {
  Datum row = Datum::object().set("cell", cell["cell"]).set("by", by).set("group", group);
  for (const char* key : {"n", "pending", "correct", "accuracy"}) row.set(key, figures[key]);
  const Datum::List* interval = figures["ci95"].items();
  row.set("ci95_low", interval != nullptr ? interval->front() : Datum());
  row.set("ci95_high", interval != nullptr ? interval->back() : Datum());
  for (const char* key :
       {"errors", "accuracy_counting_errors", "answered", "abstained", "abstention_rate", "grounded_rate"}) {
    row.set(key, figures[key]);
  }
  for (const auto& [name, counts] : *figures["by_criterion"].members()) row.set(name + "_rate", counts["pass_rate"]);
  for (const auto& [name, spent] : *figures["usage"].members()) {
    row.set("mean_" + name, spent["mean"]).set("total_" + name, spent["total"]);
  }
  return row;
}

}  // namespace

std::string percent(const Datum& fraction) { return shown(fraction, "{:.1f}%", 100); }

std::string percent_range(const Datum& interval) {
  const Datum::List* ends = interval.items();
  return ends == nullptr ? "-" : shown(ends->front(), "{:.1f} to ", 100) + shown(ends->back(), "{:.1f}", 100);
}

std::string group_label(std::string_view name) { return std::string(name.empty() ? "(none)" : name); }

std::vector<ScoreTable> tables_of(const Datum& scores) {
  const Datum::List& cells = *scores["cells"].items();
  const bool incomplete = std::ranges::any_of(cells, [](const Datum& cell) { return cell["pending"] != Datum(0); });
  std::map<std::string, Datum::List> rows;
  for (const Datum& cell : cells) {
    const Datum start = cell["cell"].is_null() ? Datum::object() : Datum::object().set("cell", cell["cell"]);
    rows["accuracy"].push_back(with_accuracy(start, cell, incomplete));
    rows["criteria"].push_back(with_criteria(start, cell));
    const Datum& usage = cell["usage"];
    if (std::ranges::any_of(*usage.members(), [](const Datum::Member& spent) { return !spent.second.is_null(); })) {
      rows["usage"].push_back(with_usage(start, usage));
    }
    for (const std::string key : {"category", "project"}) {
      for (const auto& [name, figures] : *cell["by_" + key].members()) {
        rows[key].push_back(with_accuracy(Datum(start).set(key, group_label(name)), figures, incomplete));
      }
    }
  }
  for (const Datum& comparison : *scores["comparisons"].items()) rows["pairs"].push_back(comparison_row(comparison));

  std::vector<ScoreTable> tables = {
      {"Accuracy", "Answers that pass all four criteria, over N. N holds abstentions and no errors.",
       std::move(rows["accuracy"])},
      {std::string(kCategoryTitle), "", std::move(rows["category"])},
      {"By project", "", std::move(rows["project"])},
      {"By criterion", "The share of answers with a yes. An na is no pass.", std::move(rows["criteria"])},
      {"Effort", "The mean for a question. Costs are in the currency of --price, without the judge's.",
       std::move(rows["usage"])},
      {"Comparisons", "Exact two-sided McNemar tests on the questions that both cells have in N.",
       std::move(rows["pairs"])}};
  std::erase_if(tables, [](const ScoreTable& table) { return table.rows.empty(); });
  return tables;
}

std::string describe_scores(const Datum& scores) {
  std::vector<ScoreTable> tables = tables_of(scores);
  std::ranges::rotate(tables, tables.begin() + 1);  // The headline comes last, where a terminal still shows it.
  std::string text;
  for (ScoreTable& table : tables) {
    text += (text.empty() ? "" : "\n") + render_record(Datum::object().set(table.title, std::move(table.rows)));
    if (!table.explanation.empty()) text += fmt::format("  {}\n", table.explanation);
  }
  return text;
}

Datum::List flat_scores(const Datum& scores) {
  Datum::List rows;
  for (const Datum& cell : *scores["cells"].items()) {
    rows.push_back(flat_row(cell, "all", "", cell));
    for (const std::string key : {"category", "project"}) {
      for (const auto& [name, figures] : *cell["by_" + key].members())
        rows.push_back(flat_row(cell, key, name, figures));
    }
  }
  return rows;
}

}  // namespace bimq::eval
