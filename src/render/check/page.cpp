#include "render/page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/sorted.hpp"
#include "base/text.hpp"
#include "query/call.hpp"
#include "query/selection.hpp"
#include "render/check/failures.hpp"
#include "render/check/reports.hpp"
#include "render/cited_place.hpp"
#include "render/markup.hpp"
#include "render/picture.hpp"

namespace bimq {
namespace {

constexpr std::string_view kStyle =
#include "embedded/check.css.inc"
    ;

// These keep the page small enough to open, and to send.
constexpr size_t kMostRows = 500;
constexpr size_t kMostPlans = 24;

std::string badge(const Datum& status) {
  std::string_view tone = status.text() == "pass" ? "good" : "warn";
  if (status.text() == "fail") tone = "bad";
  return fmt::format(R"(<span class="badge {}">{}</span>)", tone,
                     status.text() == "not_checkable" ? "not checkable" : escape_markup(status.text()));
}

std::string paragraph(std::string_view text, std::string_view style_class = "faint") {
  return text.empty() ? "" : fmt::format("<p class=\"{}\">{}</p>\n", style_class, escape_markup(text));
}

// Rounded down, so that only a clean sheet reads 100%.
std::string rate_cells(const Datum& counts) {
  const size_t passed = count_of(counts["passed"]);
  const size_t all = passed + count_of(counts["failed"]);
  if (all == 0 || counts["status"].text() == "not_checkable") return "<td></td><td></td><td></td>";
  return fmt::format(
      R"(<td class="figure">{0} of {1}</td><td class="figure">{2}%</td>)"
      R"(<td><svg class="rate" viewBox="0 0 100 8"><rect width="100" height="8"/><rect width="{2}" height="8"/></svg></td>)",
      passed, all, 100 * passed / all);
}

std::string rate_table(std::string_view heading, std::string_view rows) {
  return fmt::format(
      R"(<table><tr><th>{}</th><th>Result</th><th class="figure">Pass</th><th></th><th></th></tr>{}</table>)", heading,
      rows);
}

std::string failure_list(std::string_view required, const Failures& failures) {
  Datum::List rows;
  for (const Datum* row : std::span(failures).first(std::min(failures.size(), kMostRows))) {
    rows.emplace_back(Datum::Members{{"Id", (*row)["id"]},
                                     {"Class", (*row)["type"]},
                                     {"Name", (*row)["name"]},
                                     {"Storey", (*row)["storey_name"]},
                                     {"Found", (*row)["found"]},
                                     {"Element at", cited_place(*row)},
                                     {"Value at", cited_place(*row, "match_")}});
  }
  return fmt::format(
      "<details{}><summary>{}: {}</summary>{}{}</details>\n", rows.size() <= 10 ? " open" : "",
      counted(failures.size(), "failure"), escape_markup(required), html_table(rows, SIZE_MAX),
      paragraph(failures.size() > kMostRows ? fmt::format("The first {}; JSON, CSV and xlsx have all.", kMostRows)
                                            : ""));
}

std::string specification_sections(const Datum& reply) {
  const auto failures = failures_by_requirement(reply);
  std::string html;
  for (const Datum& one : *reply["summary"]["specifications"].items()) {
    const int64_t index = *one["index"].integer();
    html += fmt::format("<section id=\"s{}\"><h2>{} {}</h2>\n", index, escape_markup(one["name"].text()),
                        badge(one["status"]));
    for (const char* key : {"description", "instructions", "reason"}) html += paragraph(one[key].text());
    std::string rows;
    for (const Datum& requirement : *one["requirements"].items()) {
      rows += fmt::format("<tr><td>{}</td><td>{}</td>{}</tr>\n", escape_markup(requirement["required"].text()),
                          badge(requirement["status"]), rate_cells(requirement));
    }
    if (!rows.empty()) html += rate_table("Requirement", rows);
    for (auto at = failures.lower_bound({index, {}}); at != failures.end() && at->first.first == index; ++at) {
      html += failure_list(at->first.second, at->second);
    }
    html += "</section>\n";
  }
  return html;
}

std::string plan_of(const View& view, ElementId storey, std::span<const ElementId> failing) {
  Datum ids = Datum::list();
  for (const ElementId element : failing) ids.push(view[element].id);
  const Primitive& plan = primitive_named("plan");
  try {
    const Datum given = Datum::object().set("storey", view[storey].id).set("ids", std::move(ids)).set("limit", 0);
    Datum reply = call(view, plan, Arguments(plan.parameters, given));
    const std::string picture = render_svg(take_drawing(reply));
    std::string notes;
    for (const Datum& note : *reply["notes"].items()) {
      if (note.text().starts_with("No room, wall")) return paragraph(note.text());
      if (note.text().starts_with("Not highlighted")) notes += paragraph(note.text());
    }
    return fmt::format("<figure>{}</figure>{}", picture, notes);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::kRefused && error.kind() != ErrorKind::kUsage) throw;
    return paragraph(fmt::format("There is no plan: {}", error.what()));
  }
}

std::string storey_section(const View& view, const Datum& reply) {
  std::map<ElementId, std::vector<ElementId>> failing;  // Once for each failure.
  for (const Datum& row : *reply["rows"].items()) {
    const ElementId element = element_of(view, row);
    if (element != kNoElement) failing[view[element].storey].push_back(element);
  }
  if (failing.empty()) return {};
  std::vector<ElementId> storeys = view.of_class("IfcBuildingStorey");
  sort_by_elevation(view, storeys);
  storeys.push_back(kNoElement);
  std::erase_if(storeys, [&](ElementId storey) { return !failing.contains(storey); });
  Datum::List rows;
  std::string plans;
  for (const ElementId storey : storeys) {
    std::vector<ElementId>& elements = failing[storey];
    const size_t failures = elements.size();
    sort_unique(elements);
    const std::string_view name = storey != kNoElement ? view.name_of(storey) : "On no storey";
    rows.emplace_back(
        Datum::Members{{"Storey", name}, {"Elements that fail", elements.size()}, {"Failures", failures}});
    if (storey == kNoElement || rows.size() > kMostPlans) continue;
    plans += fmt::format("<details{}><summary>Plan of {}</summary>{}</details>\n", rows.size() == 1 ? " open" : "",
                         escape_markup(name), plan_of(view, storey, elements));
  }
  if (storeys.size() > kMostPlans) plans += paragraph(fmt::format("Only the lowest {} storeys are drawn.", kMostPlans));
  return fmt::format("<section id=\"storeys\"><h2>Failures by storey</h2>{}{}</section>\n", html_table(rows, 1), plans);
}

}  // namespace

std::string render_check_page(const View& view, const Datum& reply) {
  const Datum& summary = reply["summary"];
  const std::string title(summary["title"].text().empty() ? "IDS check" : summary["title"].text());
  std::string rows;
  size_t passed = 0;
  for (const Datum& one : *summary["specifications"].items()) {
    passed += one["status"].text() == "pass" ? 1 : 0;
    rows += fmt::format("<tr><td><a href=\"#s{}\">{}</a></td><td>{}</td>{}</tr>\n", *one["index"].integer(),
                        escape_markup(one["name"].text()), badge(one["status"]), rate_cells(one));
  }
  std::string body = fmt::format("<h1>{} {}</h1>\n", escape_markup(title), badge(summary["status"]));
  body += paragraph(fmt::format("{}: {} of {} pass, with {}.", view.facts().name, passed,
                                counted(summary["specifications"].items()->size(), "specification"),
                                counted(count_of(reply["total"]), "failure")));
  for (const std::string& caveat : caveats_of(reply)) body += paragraph(caveat, "warning");
  body += fmt::format("<section id=\"rates\"><h2>Specifications</h2>{}</section>\n", rate_table("Specification", rows));
  body += storey_section(view, reply) + specification_sections(reply) + paragraph(reply["digest"].text());
  return render_page({.title = title, .body = body, .style = kStyle});
}

}  // namespace bimq
