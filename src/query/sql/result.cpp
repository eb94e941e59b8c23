#include "query/sql/result.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace bimq::sqlite {

Result::Result(const View& view, sqlite3_stmt* statement) : view_(view) {
  std::vector<std::string> written;
  for (int column = 0; column < sqlite3_column_count(statement); ++column) {
    const char* name = sqlite3_column_name(statement, column);
    written.emplace_back(name != nullptr ? name : "");
  }
  // A row is an object, in which a second `name` would replace the first.
  for (const std::string& name : written) {
    std::string unique = name;
    for (int copy = 2;
         position_of(unique) < names_.size() || (unique != name && std::ranges::count(written, unique) > 0); ++copy) {
      unique = fmt::format("{}_{}", name, copy);
    }
    if (unique != name) renamed_.push_back(unique);
    names_.push_back(std::move(unique));
  }
  id_ = position_of("id");
  ref_ = position_of("ref");
  line_ = position_of("line");
}

size_t Result::position_of(std::string_view name) const { return std::ranges::find(names_, name) - names_.begin(); }

Value Result::read(sqlite3_value* value, Context& context) {
  switch (sqlite3_value_type(value)) {
    case SQLITE_INTEGER: return Value::of_integer(sqlite3_value_int64(value));
    case SQLITE_FLOAT: {
      const double number = sqlite3_value_double(value);
      if (std::isfinite(number)) return Value::of_real(round_stored(number));
      context.note("An infinite number is shown as null.");
      return {};
    }
    case SQLITE_TEXT: {
      const std::string_view text = text_of(value);
      if (is_utf8(text)) return Value::of_text(writer_.text(text));
      context.note("Bytes that are not UTF-8 are shown as escapes.");
      return Value::of_text(writer_.text(printable(text)));
    }
    case SQLITE_BLOB: {
      const auto* first = static_cast<const unsigned char*>(sqlite3_value_blob(value));
      const std::span bytes(first, first != nullptr ? sqlite3_value_bytes(value) : 0);
      return Value::of_text(writer_.text(fmt::format("X'{:02X}'", fmt::join(bytes, ""))));
    }
    default: return {};
  }
}

void Result::add(sqlite3_stmt* statement, Context& context) {
  cells_.clear();
  for (int column = 0; std::cmp_less(column, names_.size()); ++column) {
    cells_.push_back(read(sqlite3_column_value(statement, column), context));
    context.budget.hold(sizeof(Value) + cells_.back().text().size());
  }
  context.budget.hold(sizeof(Row));
  const ElementId element = id_ < names_.size() ? context.element_named(cells_[id_].text()) : kNoElement;
  rows_.push_back({.cells = writer_.copy<Value>(cells_).data(), .element = element});
  if (element == kNoElement) {
    ++uncited_;
  } else if ((line_ < names_.size() && cells_[line_].number() != view_[element].line) ||
             (ref_ < names_.size() && cells_[ref_].text() != ref_text(view_, view_[element].ref))) {
    has_own_place_ = true;
  }
  if (element != kNoElement && line_ < names_.size() && view_.lines_need_source()) trace_line(rows_.back(), context);
}

// A value's line may be in another file or on another sheet than its element's, even with the same number.
void Result::trace_line(Row& row, const Context& context) {
  const std::optional<double> line = row.cells[line_].number();
  if (!line) return;
  row.line_ref = context.ref_of_line(row.element, *line);
  if (row.line_ref == 0) ++lines_adrift_;
  if (row.line_ref != view_[row.element].ref) has_own_place_ = true;
}

void Result::report(Context& context) const {
  if (!renamed_.empty()) {
    context.note(fmt::format("Columns that share a name were numbered: {}.", join_some(renamed_, 8)));
  }
  if (lines_adrift_ > 0 && position_of("source") == names_.size()) {
    context.note(fmt::format("For {} the `line` could not be traced to its file: select `source`{} beside it.",
                             counted(lines_adrift_, "row"), view_.has_sheets() ? " and `sheet`" : ""));
  }
  if (rows_.empty()) {
    context.note(fmt::format(
        "No row matched, over the model's {}. `=` heeds letter case and LIKE does not; booleans are 1 and 0; numbers "
        "are SI.",
        counted(view_.elements().size(), "element")));
  } else if (id_ == names_.size()) {
    context.note("These rows are uncited: select an element's `id` to cite it.");
  } else if (uncited_ > 0) {
    context.note(fmt::format("{} of {} rows are uncited: their `id` is no element's.", uncited_, rows_.size()));
  }
}

Datum Result::row(size_t at) const {
  const auto [cells, element, line_ref] = rows_[at];
  const bool own_source = has_own_place_ && line_ < names_.size() && view_.lines_need_source();
  Datum made = Datum::object(names_.size() + 4);
  for (size_t column = 0; column < names_.size(); ++column) {
    made.add(names_[column], cells[column].datum());
    if (column != id_ || element == kNoElement) continue;
    Datum cited = citation(view_, cells[id_].text(), view_[element].place());
    for (auto& [key, value] : *cited.members()) {
      const bool is_source = key == "source" || key == "sheet";
      if (is_source ? own_source : has_own_place_ && (key == "ref" || key == "line")) key.insert(0, "element_");
      if (position_of(key) == names_.size()) made.add(key, std::move(value));
    }
    if (!own_source) continue;
    Datum traced = with_line(view_, Datum::object(), {.ref = line_ref, .line = line_ref != 0 ? 1U : 0U});
    for (auto& [key, value] : *traced.members()) {
      if (position_of(key) == names_.size()) made.add(key, std::move(value));
    }
  }
  return made;
}

}  // namespace bimq::sqlite
