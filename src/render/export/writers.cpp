#include "render/export/writers.hpp"

#include <fmt/core.h>

#include <array>

#include "base/text.hpp"

namespace bimq {

std::string create_table(const TableShape& table, std::string_view any_type) {
  const std::array<std::string_view, 4> types = {"TEXT", "BIGINT", "DOUBLE PRECISION", any_type};
  std::vector<std::string> columns;
  columns.reserve(table.columns.size());
  for (const auto& [name, type] : table.columns) {
    columns.emplace_back(trim(fmt::format("\"{}\" {}", name, types.at(static_cast<size_t>(type)))));
  }
  return fmt::format("CREATE TABLE \"{}\" ({});\n", table.name, join(columns));
}

}  // namespace bimq
