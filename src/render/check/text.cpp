#include "render/check/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "render/check/failures.hpp"
#include "render/cited_place.hpp"
#include "render/formats.hpp"

namespace bimq {
namespace {

using RowsByRequirement = std::map<std::pair<size_t, size_t>, Failures>;  // The requirement is 0 for the whole.

void add_line(std::string& out, size_t indent, std::string_view text) {
  ((out += std::string(indent, ' ')) += printable(text)) += '\n';
}

std::string_view label_of(const Datum& status) {
  if (status.text() == "pass") return "PASS";
  if (status.text() == "fail") return "FAIL";
  return status.text() == "skipped" ? "SKIP" : "NOT CHECKABLE";
}

void add_failures(std::string& out, const Failures& rows, size_t failed) {
  for (const Datum* one : rows) {
    const Datum& row = *one;
    if (row["id"].is_null()) continue;
    std::string text = fmt::format("{}  {}  {}", cited_place(row), row["id"].text(), row["type"].text());
    if (!row["name"].is_null()) text += " " + in_quotes(row["name"].text());
    if (!row["storey_name"].is_null()) text += fmt::format(", {}", row["storey_name"].text());
    text += fmt::format(": {}", row["found"].text());
    if (!row["match_line"].is_null() && row["match_ref"] != row["ref"]) text += " (" + cited_place(row, "match_") + ")";
    add_line(out, 10, text);
  }
  if (failed <= rows.size()) return;
  add_line(out, 10,
           fmt::format("{} {}", failed - rows.size(),
                       rows.empty() ? "not shown, being past the limit on rows" : "more not shown"));
}

void add_specification(std::string& out, const Datum& specification, RowsByRequirement& rows) {
  const size_t index = count_of(specification["index"]);
  const size_t applicable = count_of(specification["applicable"]);
  const size_t failed = count_of(specification["failed"]);
  std::string counts = applicable == 0 ? "" : fmt::format(": {} applicable, {} failed", applicable, failed);
  if (const size_t unfilled = count_of(specification["passed_unfilled"]))
    counts += fmt::format(", {} passed only on an unfilled value", unfilled);
  add_line(out, 0,
           fmt::format("{}  {}. {}{}", label_of(specification["status"]), index, specification["name"].text(), counts));
  if (!specification["reason"].is_null()) add_line(out, 6, specification["reason"].text());
  if (specification["status"].text() == "pass") return;
  if (failed > 0 && !specification["instructions"].is_null()) add_line(out, 6, specification["instructions"].text());
  if (const Failures& whole = rows[{index, 0}]; !whole.empty()) {
    add_line(out, 6, (*whole[0])["required"].text());
    add_failures(out, whole, failed);
  }
  size_t position = 0;
  for (const Datum& requirement : *specification["requirements"].items()) {
    ++position;
    const size_t failing = count_of(requirement["failed"]);
    const size_t judged = failing + count_of(requirement["passed"]);
    if (failing == 0 && (requirement["status"].text() != "not_checkable" || applicable == 0)) continue;
    add_line(out, 6,
             fmt::format("{} {}", requirement["required"].text(),
                         judged == 0 ? "Not checkable." : fmt::format("{} of {} failed.", failing, judged)));
    if (failing > 0 && !requirement["instructions"].is_null()) add_line(out, 6, requirement["instructions"].text());
    add_failures(out, rows[{index, position}], failing);
  }
}

}  // namespace

std::string render_check_text(const Datum& reply, size_t most) {
  RowsByRequirement rows;
  bool left_out = false;
  for (const Datum& row : *reply["rows"].items()) {
    Failures& shown = rows[{count_of(row["specification_index"]), count_of(row["requirement_index"])}];
    left_out = left_out || shown.size() == most;
    if (shown.size() < most) shown.push_back(&row);
  }
  const Datum& summary = reply["summary"];
  std::string out = printable(summary["title"].text()) + "\n\n";
  std::map<std::string_view, size_t> tally;
  for (const Datum& specification : *summary["specifications"].items()) {
    add_specification(out, specification, rows);
    ++tally[specification["status"].text()];
  }
  out += fmt::format("\n{}: of {}, {} passed, {} failed, {} not checkable, {} skipped\n", label_of(summary["status"]),
                     counted(summary["specifications"].items()->size(), "specification"), tally["pass"], tally["fail"],
                     tally["not_checkable"], tally["skipped"]);
  if (left_out) out += "--format csv or json lists every failure.\n";
  return out + render_footer(reply);
}

}  // namespace bimq
