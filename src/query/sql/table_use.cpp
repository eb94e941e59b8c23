#include "query/sql/table_use.hpp"

#include <set>

#include "base/suggest.hpp"
#include "base/text.hpp"

namespace bimq::sqlite {
namespace {

// What the elements have instead of the text that a filter asked for.
std::string instead(Table& table, const Filter& filter, std::span<const ElementId> elements) {
  std::set<std::string, std::less<>> distinct;
  const std::unique_ptr<Rows> rows = table.open();
  for (const ElementId element : elements) {
    for (size_t row = rows->load(element, {}); row-- > 0;) {
      const std::string_view text = rows->cell(row, filter.column).text();
      if (!text.empty() && !distinct.contains(text)) distinct.emplace(text);
    }
  }
  if (distinct.empty() || distinct.contains(filter.texts[0])) return {};
  const std::vector<std::string> all(distinct.begin(), distinct.end());
  std::vector<std::string> shown = nearest(filter.texts[0], all, 6);
  const bool near = !shown.empty();
  if (!near) shown = all;
  std::ranges::transform(shown, shown.begin(), in_quotes);
  return fmt::format(" {} of {}: {}.", near ? "The nearest values" : "Their values", table.columns[filter.column].name,
                     join_some(shown, 15));
}

}  // namespace

void TableUse::report() const {
  table.report();
  if (gave_rows || looked_at.empty()) return;
  std::vector<ElementId> elements;
  std::ranges::copy_if(context.view.elements(), std::back_inserter(elements),
                       [&](ElementId element) { return looked_at[element]; });
  if (elements.empty()) return;
  std::vector<std::string> conditions;
  std::string others;
  for (const Filter& filter : first_filters) {
    if (filter.texts.empty()) continue;
    const std::string_view column = table.columns[filter.column].name;
    conditions.push_back(
        fmt::format("{} {}{}", column, in_quotes(filter.texts[0]), filter.texts.size() > 1 ? " or the like" : ""));
    if (!column.ends_with("_id")) others += instead(table, filter, elements);
  }
  context.note(fmt::format("Looked at {}: `{}` has no row{}{} for them.{}{}{}", counted(elements.size(), "element"),
                           table.name, conditions.empty() ? "" : " with ", join(conditions, " and "), others,
                           table.elsewhere.empty() ? "" : " ", table.elsewhere));
}

}  // namespace bimq::sqlite
