#include "cli/score_command.hpp"

#include <algorithm>
#include <filesystem>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/output.hpp"
#include "eval/grades.hpp"
#include "eval/report/report.hpp"
#include "eval/score/score.hpp"
#include "eval/score/tables.hpp"
#include "render/formats.hpp"

namespace bimq::cli {
namespace {

bool is_run(const std::string& path) {
  std::error_code unreadable;
  return std::filesystem::is_directory(path, unreadable);
}

std::vector<eval::CellRecords> read_inputs(const ScoreOptions& scoring, const CommonOptions& options) {
  for (const std::string& path : scoring.paths) {
    protect_input(path, options);
    if (!is_run(path)) continue;
    for (const char* name : {"run.json", "questions.jsonl", "answers.jsonl", "grades.jsonl"}) {
      protect_input(std::filesystem::path(path) / name, options);
    }
  }
  return eval::read_cells(scoring.paths);
}

std::string describe_notes(const Datum& scores) {
  std::string text;
  for (const Datum& note : *scores["notes"].items()) text += fmt::format("note: {}\n", printable(note.text()));
  return text;
}

// A lone cell's figures stand at the top as well.
Datum json_of(const Datum& scores) {
  const Datum::List& cells = *scores["cells"].items();
  Datum json = cells.size() == 1 ? cells.front() : Datum::object();
  eval::merge_into(json, scores);
  return json;
}

}  // namespace

void score_grades(const ScoreOptions& scoring, const CommonOptions& options) {
  const Datum scores = eval::score(read_inputs(scoring, options), scoring.prices, scoring.seed, scoring.resamples);
  const std::string format = format_of(options);
  if (format == "json") return write_text(render_json(json_of(scores)), options);
  const std::string notes = describe_notes(scores);
  if (format == "table")
    return write_text(eval::describe_scores(scores) + (notes.empty() ? "" : '\n' + notes), options);
  write_listing(Datum::object().set("rows", eval::flat_scores(scores)).set("notes", scores["notes"]), {}, options);
  fmt::print(stderr, "{}", notes);
}

void write_report(const ScoreOptions& scoring, const CommonOptions& options) {
  CommonOptions to = options;
  if (const auto run = std::ranges::find_if(scoring.paths, is_run); to.output.empty() && run != scoring.paths.end()) {
    to.output = std::filesystem::path(*run) / "report.html";
  }
  const std::vector<eval::CellRecords> cells = read_inputs(scoring, to);
  if (to.output.empty()) throw usage_error("no run's folder is given to hold the report; name a file with -o");
  const Datum scores = eval::score(cells, scoring.prices, scoring.seed, scoring.resamples);
  write_text(eval::render_report(cells, scores), to);
  fmt::print(stderr, "{}Wrote {}\n", describe_notes(scores), printable(to.output));
}

}  // namespace bimq::cli
