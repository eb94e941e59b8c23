#include "query/sql/cursor.hpp"

#include <set>

#include "base/sorted.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "query/sql/plan.hpp"

namespace bimq::sqlite {
namespace {

constexpr size_t kStepsPerRow = 50;

// Nothing if an operand is a number, which SQLite may compare with a text by converting either.
std::optional<Filter> read_filter(Constraint kind, size_t column, sqlite3_value* operand, Budget& budget) {
  Filter filter{.column = column};
  bool all_text = true;
  const auto add = [&](sqlite3_value* value) {
    const int type = sqlite3_value_type(value);
    if (type == SQLITE_NULL || type == SQLITE_BLOB) return;
    all_text = all_text && type == SQLITE_TEXT;
    budget.spend(kStepsPerRow + filter.texts.emplace_back(text_of(value)).size());
  };
  if (kind == Constraint::kIn) {
    sqlite3_value* item = nullptr;
    for (sqlite3_vtab_in_first(operand, &item); item != nullptr; sqlite3_vtab_in_next(operand, &item)) add(item);
    sort_unique(filter.texts);
  } else {
    add(operand);
  }
  return all_text || column == 0 ? std::optional(std::move(filter)) : std::nullopt;
}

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

void Cursor::start(std::string_view plan, Operands operands) {
  Context& context = use_.context;
  pending_ = context.view.elements();
  filters_.clear();
  grouped_.reset();
  const bool by_id = plan.find(kFirstColumn) != std::string_view::npos;
  for (size_t at = 0; at < operands.size(); ++at) {
    const auto kind = static_cast<Constraint>(plan[2 * at]);
    const auto column = static_cast<size_t>(plan[(2 * at) + 1] - kFirstColumn);
    if (kind == Constraint::kIsA) {
      const auto members =
          is_null(operands[at]) ? std::span<const ElementId>() : use_.classes.members(text_of(operands[at]));
      if (members.size() < pending_.size() && !by_id) pending_ = members;
    } else if (std::optional<Filter> filter = read_filter(kind, column, operands[at], context.budget)) {
      if (column == 0) {
        look_up(*filter);
      } else {
        filters_.push_back(std::move(*filter));
      }
    }
  }
  for (const Filter& filter : filters_) {
    if (pending_.size() <= 1 || by_id || !use_.table.columns[filter.column].indexed) continue;
    std::optional<std::vector<ElementId>> found = use_.table.candidates(filter);
    if (found && found->size() < pending_.size()) pending_ = chosen_ = std::move(*found);
  }
  if (use_.looked_at.empty()) {
    use_.looked_at.resize(context.view.capacity());
    use_.first_filters = filters_;
  }
  if (pending_.size() > 1) use_.table.expect(pending_);
  row_ = row_count_ = 0;
  settle();
  if (const std::string_view order = plan.substr(2 * operands.size()); !order.empty()) group(order);
}

void Cursor::group(std::string_view order) {
  auto grouped = std::make_unique<GroupedRows>(use_.context.budget, order);
  for (; !at_end(); advance()) grouped->add(*rows_, row_);
  grouped->sort();
  grouped_ = std::move(grouped);
  row_ = row_count_ = 0;
}

void Cursor::look_up(const Filter& ids) {
  chosen_.clear();
  for (const std::string& id : ids.texts) {
    const ElementId element = use_.context.element_named(id);
    if (element != kNoElement && use_.context.id_of(element, scratch_) == id) chosen_.push_back(element);
  }
  std::ranges::sort(chosen_);
  pending_ = chosen_;
}

void Cursor::advance() {
  if (grouped_) {
    grouped_->advance();
    row_count_ = 0;
    return;
  }
  ++row_;
  settle();
}

void Cursor::settle() {
  while (true) {
    while (row_ < row_count_ && !passes()) ++row_;
    if (row_ < row_count_) {
      use_.gave_rows = true;
      return;
    }
    if (pending_.empty()) return;
    element_ = pending_.front();
    pending_ = pending_.subspan(1);
    use_.looked_at[element_] = true;
    row_ = 0;
    row_count_ = rows_->load(element_, filters_);
    use_.context.budget.spend(kStepsPerRow * (row_count_ + 1));
  }
}

bool Cursor::passes() {
  return std::ranges::all_of(filters_, [&](const Filter& filter) {
    const Value value = rows_->cell(row_, filter.column);
    return value.kind() == Value::Kind::kText && filter.admits(value.text());
  });
}

Value Cursor::cell(size_t column) {
  Context& context = use_.context;
  if (grouped_) {
    if (const std::optional<Value> key = grouped_->key(column)) return *key;
    // Most statements read only the keys, so the row is loaded when another column is asked for.
    if (row_count_ == 0) rows_->return_to(grouped_->bookmark());
    row_count_ = 1;
    element_ = grouped_->bookmark().element;
  }
  if (column == 0) {
    context.latest = element_;
    return Value::of_text(context.id_of(element_, scratch_));
  }
  if (column < use_.table.columns.size()) return rows_->cell(row_, column);
  return Value::of_text(scratch_ = fmt::format("{}:{}", context.view[element_].ref, rows_->key(row_)));
}

}  // namespace bimq::sqlite
