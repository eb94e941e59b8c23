#include <algorithm>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "query/audit/checks.hpp"
#include "query/fields/built_in.hpp"
#include "query/primitives/all.hpp"

namespace bimq {
namespace {

bool can_be_made(const View& view, const Check& check) {
  return std::ranges::none_of(split(check.needs, ' '), [&](std::string_view field) {
    return view.withholds(field, find_built_in(field) != nullptr);
  });
}

void list_one_by_one(const View& view, std::vector<AuditFinding> findings, Answer& answer) {
  std::vector<std::pair<ElementId, size_t>> pairs;
  for (size_t at = 0; at < findings.size(); ++at) {
    for (const ElementId element : findings[at].elements) pairs.emplace_back(element, at);
  }
  std::ranges::sort(pairs);
  std::vector<ElementId> listed;
  listed.reserve(pairs.size());
  for (const auto& pair : pairs) listed.push_back(pair.first);
  answer.list_elements(view, listed, [pairs = std::move(pairs), findings = std::move(findings)](size_t at, Datum& row) {
    row.add("finding", findings[pairs[at].second].what);
  });
}

Answer run_audit(const View& view, const Arguments& arguments) {
  const std::string_view only = arguments.text("check");
  std::vector<std::string> names;
  for (const Check& check : checks()) names.emplace_back(check.name);
  if (!only.empty() && std::ranges::count(names, only) == 0) fail_unknown("check", only, names);

  Answer answer;
  const Selection selection = select(view, arguments, answer);
  Datum::List rows;
  std::vector<AuditFinding> all;
  std::vector<std::string> passed;
  for (const Check& check : checks()) {
    if (!only.empty() && check.name != only) continue;
    if (!can_be_made(view, check)) {
      answer.note("The check {} needs what the policy withholds, and was not made.", check.name);
      continue;
    }
    std::vector<AuditFinding> findings = check.run(view, selection);
    std::erase_if(findings, [](const AuditFinding& finding) { return finding.elements.empty(); });
    std::ranges::stable_sort(findings, std::greater<>(),
                             [](const AuditFinding& finding) { return finding.elements.size(); });
    if (findings.empty()) passed.emplace_back(check.name);
    for (AuditFinding& finding : findings) {
      rows.push_back(Datum::object()
                         .set("check", check.name)
                         .set("finding", finding.what)
                         .set("count", finding.elements.size())
                         .set("examples", examples(view, finding.elements)));
      all.push_back(std::move(finding));
    }
  }
  if (all.empty()) answer.note("Nothing was found in {}.", selection.described());
  answer.summary.set("examined", selection.elements.size()).set("passed", passed);
  if (only.empty()) {
    for (AuditFinding& finding : all) answer.groups.push_back(std::move(finding.elements));
    answer.list_rows(std::move(rows));
  } else {
    list_one_by_one(view, std::move(all), answer);
  }
  return answer;
}

}  // namespace

Primitive audit() {
  return {.name = "audit",
          .description =
              "Faults that make answers wrong: bad ids, swapped sizes, close storeys, dummy areas, quantities at odds "
              "with shapes, "
              "proxies, unplaced elements, missing materials and quantities, placeholders.",
          .example = "type=IfcElement",
          .parameters = {{.name = "check", .description = "List the elements of this one check"}},
          .run = run_audit,
          .filtered = true};
}

}  // namespace bimq
