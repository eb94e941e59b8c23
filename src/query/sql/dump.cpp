#include "query/sql/dump.hpp"

#include <cmath>

#include "base/json.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "query/sql/table.hpp"

namespace bimq {
namespace {

using Type = TableShape::Type;

constexpr size_t kAbsent = SIZE_MAX;
constexpr size_t kNumberOfPrevious = SIZE_MAX - 1;

// What a SELECT would show. Text is kept in `room`, since a cell's lasts only until the next is read.
Value plain_cell(const Value& value, std::string& room) {
  switch (value.kind()) {
    case Value::Kind::kNone:
    case Value::Kind::kRedacted: return {};
    case Value::Kind::kBoolean: return Value::of_integer(value.boolean() == true ? 1 : 0);
    case Value::Kind::kInteger: return value;
    case Value::Kind::kReal: {
      const double number = value.number().value_or(0);
      return std::isfinite(number) ? Value::of_real(round_stored(number)) : Value();
    }
    case Value::Kind::kText:
      if (room == value.text()) return Value::of_text(room);  // Most columns repeat the row before.
      room = value.text();
      break;
    case Value::Kind::kList:
    case Value::Kind::kRange: room = to_json(value.datum()); break;
  }
  if (!is_utf8(room)) room = printable(room);
  return Value::of_text(room);
}

// As number() in SQL.
Value number_in(const Value& cell) {
  const std::optional<double> number =
      cell.kind() == Value::Kind::kText ? parse_real(trim(cell.text())) : cell.number();
  return number ? Value::of_real(*number) : Value();
}

struct Layout {
  TableShape shape;
  std::vector<size_t> from;  // For each column, the table's own.
};

Layout layout_of(const sqlite::Table& table, bool own_source) {
  constexpr std::array kTypes = {Type::kText, Type::kInteger, Type::kReal, Type::kAny};
  Layout layout{.shape = {.name = table.name, .columns = {{"source"}}}, .from = {kAbsent}};
  const auto add = [&](std::string_view name, Type type, size_t from) {
    layout.shape.columns.push_back({name, type});
    layout.from.push_back(from);
  };
  size_t sheet = kAbsent;
  for (size_t at = 0; at < table.columns.size(); ++at) {
    const sqlite::TableColumn& column = table.columns[at];
    if (column.name == "source") {
      if (own_source) layout.from[0] = at;
    } else if (column.name == "sheet") {
      sheet = at;
    } else {
      add(column.name, kTypes.at(static_cast<size_t>(column.type)), at);
      if (column.name == "value") add("value_number", Type::kReal, kNumberOfPrevious);
    }
  }
  add("sheet", Type::kText, sheet);
  return layout;
}

size_t dump_table(sqlite::Context& context, sqlite::Table& table, std::string_view source, TableSink& sink) {
  const auto [shape, from] = layout_of(table, context.view.has_several_files());
  sink.turn_to(shape);
  std::vector<Value> cells(from.size());
  std::vector<std::string> texts(from.size());
  cells[0] = Value::of_text(source);
  table.expect(context.view.elements());
  const std::unique_ptr<sqlite::Rows> rows = table.open();
  size_t total = 0;
  std::string id;
  for (const ElementId element : context.view.elements()) {
    const size_t count = rows->load(element, {});
    for (size_t row = 0; row < count; ++row) {
      for (size_t at = 0; at < from.size(); ++at) {
        if (from[at] == kNumberOfPrevious) {
          cells[at] = number_in(cells[at - 1]);
        } else if (from[at] == 0) {
          if (row == 0) cells[at] = plain_cell(Value::of_text(context.id_of(element, id)), texts[at]);
        } else if (from[at] != kAbsent) {
          cells[at] = plain_cell(rows->cell(row, from[at]), texts[at]);
        }
      }
      sink.add(cells);
    }
    total += count;
  }
  table.report();
  return total;
}

}  // namespace

Dumped dump_tables(const View& view, std::string_view source, TableSink& sink) {
  Answer answer;
  sqlite::Budget unlimited({.time = std::chrono::years(1), .memory_bytes = SIZE_MAX});
  sqlite::Context context(view, unlimited, answer);
  Dumped dumped;
  for (const auto& table : sqlite::all_tables(context)) dumped.rows += dump_table(context, *table, source, sink);
  context.note_repeated_ids();
  for (const std::vector<std::string>& notes : {view.notes_on(answer.flaws), view.notes(), view.remarks()}) {
    for (const std::string& note : notes) context.note(note);
  }
  dumped.notes = std::move(answer.notes);
  return dumped;
}

}  // namespace bimq
