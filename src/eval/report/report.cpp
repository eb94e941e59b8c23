#include "eval/report/report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/sorted.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "eval/report/plots.hpp"
#include "eval/report/questions.hpp"
#include "eval/score/tables.hpp"
#include "render/markup.hpp"
#include "render/page.hpp"

namespace bimq::eval {
namespace {

constexpr std::string_view kStyle =
#include "embedded/report.css.inc"
    ;
constexpr std::string_view kScript =
#include "embedded/report.js.inc"
    ;
constexpr std::string_view kTitle = "Evaluation report";

class Sections {
 public:
  // Nothing is added if there is no content.
  void add(std::string_view title, std::string_view explanation, std::string_view content) {
    if (content.empty()) return;
    std::string id = fold_case(title);
    std::ranges::replace(id, ' ', '-');
    links_ += fmt::format(R"(<a href="#{}">{}</a>)", id, title);
    sections_ += fmt::format("<section id=\"{}\"><h2>{}</h2><p class=\"faint\">{}</p>\n{}</section>\n", id, title,
                             escape_markup(explanation), content);
  }

  [[nodiscard]] std::string markup() const {
    return fmt::format("<nav>{}</nav>\n<main>\n{}</main>\n", links_, sections_);
  }

 private:
  std::string links_;
  std::string sections_;
};

// A colour for each LLM, and a hollow dot for the static mode.
std::vector<Series> series_of(const Datum::List& cells) {
  constexpr size_t kTones = 6;
  const std::vector<std::string> llms = distinct(cells, "llm");
  std::vector<Series> series;
  for (const Datum& cell : cells) {
    const size_t tone = static_cast<size_t>(std::ranges::find(llms, cell["llm"].text()) - llms.begin()) % kTones;
    series.push_back({fmt::format("{}{}", cell["cell"].is_null() ? "All questions" : cell["cell"].text(),
                                  cell["pending"] == Datum(0) ? "" : " (incomplete)"),
                      fmt::format("tone{}{}", tone, cell["mode"].text() == "static" ? " hollow" : ""), cell});
  }
  return series;
}

std::vector<Series> published_series() {
  const auto accuracy = [](double share) { return Datum::object().set("accuracy", share).set("n", 514); };
  return {{"Paper: GLM-4.7, adaptive", "published", accuracy(0.560).set("ci95", Datum::List{0.518, 0.603})},
          {"Paper: GLM-4.5-Air, adaptive", "published", accuracy(0.257)},
          {"Paper: GLM-4.7, static", "published hollow", accuracy(0.191)}};
}

std::string table_markup(const ScoreTable& table) {
  const size_t names = std::ranges::count_if(*table.rows.front().members(), [](const Datum::Member& column) {
    return column.first.starts_with("cell") || column.first == "category" || column.first == "project";
  });
  return html_table(table.rows, names);
}

std::string header_of(const std::vector<CellRecords>& cells, const Datum& scores) {
  std::vector<std::string> paths;
  paths.reserve(cells.size());
  for (const CellRecords& cell : cells) paths.push_back(cell.path);
  drop_repeats(paths);
  const std::vector<std::string> judges = distinct_in(cells, "judge");
  std::string about = fmt::format("{} from {}. ", counted(cells.size(), "cell"), join(paths));
  if (!judges.empty()) about += fmt::format("Judged by {}. ", join_some(judges, 5));
  about +=
      fmt::format("Intervals are 95% percentile bootstraps of {} resamples, seed {}. Written by bimq {}.",
                  plain_text(scores["bootstrap"]["resamples"]), plain_text(scores["bootstrap"]["seed"]), version());
  std::string header = fmt::format("<header><h1>{}</h1><p class=\"faint\">{}</p>\n", kTitle, escape_markup(about));
  for (const Datum& note : *scores["notes"].items()) {
    header += fmt::format("<p class=\"warning\">{}</p>\n", escape_markup(note.text()));
  }
  return header + "</header>\n";
}

}  // namespace

std::string render_report(const std::vector<CellRecords>& cells, const Datum& scores) {
  const std::vector<Series> series = series_of(*scores["cells"].items());
  const std::vector<ScoreTable> tables = tables_of(scores);
  Sections sections;
  sections.add(tables.front().title, tables.front().explanation, accuracy_plot(series) + table_markup(tables.front()));
  sections.add(
      "Published figures",
      "For reference only, and not measured here. These are second-hand, from others' notes on the ifc-bench "
      "paper (arXiv v1). Its LLMs wrote Python with IfcOpenShell and had none of bimq's tools, its judge was its "
      "own, and its 514 test questions may differ from the published split. Its analysis code counts errors in N.",
      accuracy_plot(published_series()));
  sections.add("Against tokens", "Higher and further left is better.", token_plot(series));
  for (const ScoreTable& table : std::span(tables).subspan(1)) {
    sections.add(table.title, table.explanation,
                 (table.title == kCategoryTitle ? category_plots(series) : "") + table_markup(table));
  }
  sections.add("Questions", "Open one for its answer, grades and trace.", questions_markup(cells));
  return render_page(
      {.title = kTitle, .body = header_of(cells, scores) + sections.markup(), .style = kStyle, .script = kScript});
}

}  // namespace bimq::eval
