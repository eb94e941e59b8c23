#include "query/sql/plan.hpp"

namespace bimq::sqlite {
namespace {

// The same for every model: the plan decides the order of rows, which must not tell how much a policy hides.
constexpr int64_t kAllElements = 100'000;
constexpr int64_t kOfOneClass = 10'000;
constexpr int64_t kInAList = 1'000;
constexpr int64_t kWithOneValue = 100;

std::optional<Constraint> kind_of(const Table& table, const BlindSpots& blind, sqlite3_index_info& info, int at) {
  const auto& constraint = info.aConstraint[at];
  const auto column = static_cast<size_t>(constraint.iColumn);
  if (constraint.usable == 0 || column >= table.columns.size()) return std::nullopt;
  if (constraint.op == kIsAOperator) {
    return table.columns[column].name == "type" ? std::optional(Constraint::kIsA) : std::nullopt;
  }
  if (constraint.op != SQLITE_INDEX_CONSTRAINT_EQ ||
      sqlite3_stricmp(sqlite3_vtab_collation(&info, at), "BINARY") != 0) {
    return std::nullopt;
  }
  const bool is_text = table.columns[column].type == TableColumn::Type::kText;
  if (sqlite3_vtab_in(&info, at, -1) != 0) {
    return is_text && !blind.hides_lists() ? std::optional(Constraint::kIn) : std::nullopt;
  }
  if (sqlite3_value* literal = nullptr; sqlite3_vtab_rhs_value(&info, at, &literal) == SQLITE_OK) {
    return is_text ? std::optional(Constraint::kEquals) : std::nullopt;
  }
  const std::string_view name = table.columns[column].name;
  // To read a `line` is to cite it, which an index must not do.
  return name == "line" || blind.hides_join_on(name) ? std::nullopt : std::optional(Constraint::kJoins);
}

int64_t elements_left(const TableColumn& column, Constraint kind) {
  if (kind == Constraint::kIsA) return kOfOneClass;
  if (column.name == "id") return kind == Constraint::kIn ? kInAList : 1;
  if (column.type == TableColumn::Type::kAny) return kInAList / 2;  // A join on `value`: better than any list.
  if (!column.indexed) return kAllElements;
  if (kind == Constraint::kIn || column.name == "type") return kOfOneClass;
  return column.name.ends_with("_id") ? 3 : kWithOneValue;
}

// Whether to spare SQLite the sort of a GROUP BY. Not in a join: the saving would tempt it to read this table first,
// and so for all elements.
bool delivers_groups(const Table& table, sqlite3_index_info& info) {
  constexpr int kForGroupBy = 1;
  const auto groups = [&](const auto& term) {
    return static_cast<size_t>(term.iColumn) < table.columns.size() && table.columns[term.iColumn].groups;
  };
  return info.nOrderBy > 0 && sqlite3_vtab_distinct(&info) == kForGroupBy &&
         std::ranges::all_of(std::span(info.aOrderBy, info.nOrderBy), groups) &&
         std::ranges::all_of(std::span(info.aConstraint, info.nConstraint),
                             [](const auto& constraint) { return constraint.usable != 0; });
}

}  // namespace

int choose_plan(const Table& table, const BlindSpots& blind, sqlite3_index_info& info) {
  int64_t elements = kAllElements;
  int best = -1;
  for (int at = 0; at < info.nConstraint; ++at) {
    const std::optional<Constraint> kind = kind_of(table, blind, info, at);
    const int64_t left = kind ? elements_left(table.columns[info.aConstraint[at].iColumn], *kind) : kAllElements;
    if (left < elements) {
      elements = left;
      best = at;
    }
  }

  std::string plan;
  for (int at = 0; at < info.nConstraint; ++at) {
    const std::optional<Constraint> kind = kind_of(table, blind, info, at);
    const int column = info.aConstraint[at].iColumn;
    // A lookup is made for each row of a join, and would read a whole list again each time.
    const bool too_costly = kind == Constraint::kIn && elements <= kWithOneValue;
    // With one element in hand, only a filter on text saves anything.
    const bool idle = elements == 1 && kind && table.columns[column].type != TableColumn::Type::kText;
    if (!kind || idle || (at != best && (column == 0 || too_costly))) continue;
    if (kind == Constraint::kIn) sqlite3_vtab_in(&info, at, 1);
    plan += {static_cast<char>(*kind), static_cast<char>(kFirstColumn + column)};
    info.aConstraintUsage[at].argvIndex = static_cast<int>(plan.size() / 2);
    // SQLite checks the others again, so they only have to keep every row that passes.
    info.aConstraintUsage[at].omit = column == 0 ? 1 : 0;
  }
  if (elements > kWithOneValue && delivers_groups(table, info)) {
    for (const auto& term : std::span(info.aOrderBy, info.nOrderBy)) {
      plan += {static_cast<char>(term.desc != 0 ? Direction::kFalling : Direction::kRising),
               static_cast<char>(kFirstColumn + term.iColumn)};
    }
    info.orderByConsumed = 1;
  }
  info.idxStr = sqlite3_mprintf("%s", plan.c_str());
  info.needToFreeIdxStr = 1;
  info.estimatedRows = elements * table.rows_per_element;
  // A scan of `elements` with lookups in the others reads only the elements that pass, so it must always win, even
  // where the cost of a sort is added to both and SQLite rounds the sums.
  info.estimatedCost = static_cast<double>(info.estimatedRows);
  if (elements == kAllElements && table.rows_per_element > 1) info.estimatedCost *= 1000;
  // SQLite rounds a large cost to a power of two, so this is the least that makes it hand down a join's operand.
  if (elements > kWithOneValue && plan.find(static_cast<char>(Constraint::kJoins)) != std::string::npos) {
    info.estimatedCost /= 2;
  }
  return info.idxStr != nullptr ? SQLITE_OK : SQLITE_NOMEM;
}

}  // namespace bimq::sqlite
