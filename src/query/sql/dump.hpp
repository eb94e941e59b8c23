#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "policy/view.hpp"

namespace bimq {

struct TableShape {
  enum class Type : uint8_t { kText, kInteger, kReal, kAny };
  struct Column {
    std::string_view name;
    Type type = Type::kText;
  };

  std::string_view name;
  std::vector<Column> columns;
};

// Takes tables row by row.
class TableSink {
 public:
  TableSink() = default;
  TableSink(const TableSink&) = delete;
  TableSink& operator=(const TableSink&) = delete;
  virtual ~TableSink() = default;

  // The rows that follow are this table's. A table may come again, in the same shape.
  virtual void turn_to(const TableShape& table) = 0;
  // Each cell is none, an integer, a finite real or UTF-8 text.
  virtual void add(std::span<const Value> cells) = 0;
};

struct Dumped {
  size_t rows = 0;
  std::vector<std::string> notes;
};

// Every row of SQL's tables, with no limit on time or size. All views give the same columns: `source` comes first and
// `sheet` last, and `value_number` follows `value`. `source` is the name for a view's one file.
Dumped dump_tables(const View& view, std::string_view source, TableSink& sink);

}  // namespace bimq
