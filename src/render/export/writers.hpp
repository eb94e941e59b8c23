#pragma once

#include <memory>
#include <string>

#include "query/sql/dump.hpp"

namespace bimq {

// What it writes appears whole at commit(), or not at all.
class TableWriter : public TableSink {
 public:
  virtual void commit() = 0;
};

// Each throws a usage error if what is at the path must not be replaced.
std::unique_ptr<TableWriter> sqlite_writer(const std::string& path);
// A folder with a file for each table. `format` is "csv" or "jsonl".
std::unique_ptr<TableWriter> folder_writer(const std::string& path, const std::string& format);

// In types that SQLite, DuckDB and PostgreSQL share. `any_type` is for a column of mixed values.
std::string create_table(const TableShape& table, std::string_view any_type);

}  // namespace bimq
