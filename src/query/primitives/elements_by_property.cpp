#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "query/fields/condition.hpp"
#include "query/primitives/all.hpp"

namespace bimq {
namespace {

using Op = Comparison::Op;

constexpr size_t kValuesSummed = 20;

Condition read_condition(const Arguments& arguments) {
  // A value with no operator can only mean equality; ignoring it would list the wrong elements.
  const std::string_view unstated = arguments.has("value") ? "eq" : "exists";
  const std::string_view op = arguments.has("op") ? arguments.text("op") : unstated;
  const std::string value(arguments.text("value"));
  if (op == "exists" || op == "missing") {
    if (!value.empty()) throw usage_error("op={} takes no value; use op=eq to compare", op);
    return {.negated = op == "missing"};
  }
  if (value.empty()) throw usage_error("op={} needs a value", op);
  if (op == "in") return {.comparison = Comparison(Op::kEqual, split_list(value))};
  constexpr auto kOps = std::to_array<std::pair<std::string_view, Op>>({{"gt", Op::kGreater},
                                                                        {"gte", Op::kAtLeast},
                                                                        {"lt", Op::kLess},
                                                                        {"lte", Op::kAtMost},
                                                                        {"contains", Op::kContains},
                                                                        {"matches", Op::kMatches}});
  const auto* found = std::ranges::find(kOps, op, &std::pair<std::string_view, Op>::first);
  return {.comparison = Comparison(found != kOps.end() ? found->second : Op::kEqual, {value}), .negated = op == "ne"};
}

Tally chosen_values(const Column& column) {
  Tally values;
  for (size_t at = 0; at < column.size(); ++at) {
    if (column[at].chosen()) values.add(text_with_unit(column[at].found.value));
  }
  return values;
}

Answer run_elements_by_property(const View& view, const Arguments& arguments) {
  const Condition condition = read_condition(arguments);
  Field field(view, arguments.text("property"), arguments.text("pset"));
  Answer answer;
  const Selection selection = select(view, arguments, answer);
  const Verdicts verdicts = evaluate(condition, std::move(field), selection, answer);

  std::vector<ElementId> matched;
  std::vector<Column::Cell> matches;
  for (size_t at = 0; at < selection.elements.size(); ++at) {
    if (!verdicts.holds(at)) continue;
    matched.push_back(selection.elements[at]);
    matches.push_back(verdicts.column[at]);
  }
  const Tally chosen = chosen_values(verdicts.column);
  const Tally none;
  const Tally& values = verdicts.by_absence ? none : chosen;
  answer.summary.set("examined", selection.elements.size())
      .set("without_value",
           verdicts.column.count(Column::State::kAbsent) + verdicts.column.count(Column::State::kUnfilled))
      .set("unfilled", verdicts.column.count(Column::State::kUnfilled))
      .set("distinct_values", values.size())
      .set("values", values.list("value", kValuesSummed));
  // A placeholder that bimq does not know for one would pass unseen.
  if (verdicts.by_absence) answer.summary.set("filled_values", chosen.list("value", kValuesSummed));
  answer.list_elements(view, matched, [&view, matches = std::move(matches)](size_t at, Datum& row) {
    const Found& found = matches[at].found;
    const bool stated = matches[at].state != Column::State::kAbsent;
    row.add("match", stated ? Datum(found.label() + "=" + text_with_unit(found.value)) : Datum());
    cite_value(view, row, "match", found.place);
  });
  return answer;
}

}  // namespace

Primitive elements_by_property() {
  return {
      .name = "elements_by_property",
      .description =
          "Elements whose field exists, is missing or passes a test, each with the value that matched and "
          "its line. Placeholders count as missing.",
      .example = "type=IfcDoor storey='Level 3' property=FireRating",
      .parameters = {{.name = "property", .description = "A field, such as FireRating", .required = true},
                     {.name = "pset", .description = "Only in this set; * is a wildcard"},
                     {.name = "op",
                      .description = "The test (exists, or eq with a value)",
                      .choices = "exists missing eq ne gt gte lt lte contains in matches"},
                     {.name = "value", .description = "SI unless it has a unit (900mm); a,b for in; RE2 for matches"}},
      .run = run_elements_by_property,
      .filtered = true};
}

}  // namespace bimq
