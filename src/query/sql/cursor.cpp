#include "query/sql/cursor.hpp"

#include "base/error.hpp"
#include "base/sorted.hpp"

namespace bimq::sqlite {
namespace {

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
    int status = sqlite3_vtab_in_first(operand, &item);
    for (; status == SQLITE_OK && item != nullptr; status = sqlite3_vtab_in_next(operand, &item)) add(item);
    if (status != SQLITE_OK && status != SQLITE_DONE) {
      throw Error(ErrorKind::kSystem, std::string("SQLite failed: ") + sqlite3_errstr(status));
    }
    sort_unique(filter.texts);
  } else {
    add(operand);
  }
  return all_text || column == 0 ? std::optional(std::move(filter)) : std::nullopt;
}

}  // namespace

void Cursor::start(std::string_view plan, Operands operands) {
  const Context& context = use_.context;
  pending_ = context.view.elements();
  filters_.clear();
  fixed_.clear();
  probes_.clear();
  probes_list_ = false;
  grouped_.reset();
  const bool by_id = plan.find(kFirstColumn) != std::string_view::npos;
  for (size_t at = 0; at < operands.size(); ++at) {
    take(static_cast<Constraint>(plan[2 * at]), plan[(2 * at) + 1] - kFirstColumn, operands[at], by_id);
  }
  if (pending_.size() > 1 && !by_id) narrow();
  if (use_.looked_at.empty()) {
    use_.looked_at.resize(context.view.capacity());
    use_.first_filters = filters_;
  }
  if (pending_.size() > 1) use_.table.expect(pending_);
  row_ = row_count_ = 0;
  settle();
  if (const std::string_view order = plan.substr(2 * operands.size()); !order.empty()) group(order);
}

void Cursor::take(Constraint kind, size_t column, sqlite3_value* operand, bool by_id) {
  if (kind == Constraint::kIsA) {
    const auto members = is_null(operand) ? std::span<const ElementId>() : use_.classes.members(text_of(operand));
    if (members.size() < pending_.size() && !by_id) pending_ = members;
    return;
  }
  if (kind == Constraint::kJoins && !by_id) {
    Probe& probe = probes_.emplace_back(Probe{.column = column});
    if (const std::optional<uint64_t> key = key_of(operand)) probe.keys = {*key};
  }
  if (use_.table.columns[column].type != TableColumn::Type::kText) return;
  std::optional<Filter> filter = read_filter(kind, column, operand, use_.context.budget);
  if (!filter) return;
  if (column == 0) return look_up(*filter);
  if (kind == Constraint::kEquals && !by_id) fixed_.push_back(*filter);
  if (kind == Constraint::kIn && !by_id && !std::exchange(probes_list_, true)) {
    Probe& probe = probes_.emplace_back(Probe{.column = column});
    std::ranges::transform(filter->texts, std::back_inserter(probe.keys), key_of_text);
  }
  filters_.push_back(std::move(*filter));
}

void Cursor::narrow() {
  bool has_own_index = false;
  const auto choose = [&](std::optional<std::vector<ElementId>> found) {
    if (found && found->size() < pending_.size()) pending_ = chosen_ = std::move(*found);
    return found.has_value();
  };
  for (const Filter& filter : filters_) {
    if (use_.table.columns[filter.column].indexed && choose(use_.table.candidates(filter))) has_own_index = true;
  }
  if (!has_own_index && !(fixed_.empty() && probes_.empty())) choose(use_.indexes.candidates(fixed_, probes_));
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
    while (row_ < row_count_ && !passes(*rows_, row_, filters_)) ++row_;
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
