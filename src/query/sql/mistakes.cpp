#include "query/sql/mistakes.hpp"

#include "base/error.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"

namespace bimq::sqlite {
namespace {

std::string layout(const Table& table) {
  std::vector<std::string> names;
  for (const TableColumn& column : table.columns) names.emplace_back(column.name);
  return fmt::format("{}({})", table.name, join(names));
}

[[noreturn]] void fail_column(std::string_view written, std::string_view query, const Tables& tables,
                              const std::string& place) {
  const std::string_view name = written.substr(written.rfind('.') + 1);
  const std::string folded = fold_case(query);
  std::vector<std::string> layouts;
  std::vector<std::string> in_query;
  std::vector<std::string> elsewhere;
  for (const auto& table : tables) {
    const bool named = folded.find(table->name) != std::string::npos;
    if (named) layouts.push_back(layout(*table));
    for (const TableColumn& column : table->columns) {
      (named ? in_query : elsewhere).push_back(fmt::format("{}.{}", table->name, column.name));
    }
  }
  std::vector<std::string> near = nearest(name, in_query);
  if (near.empty()) near = nearest(name, elsewhere);
  std::string cause = fmt::format("unknown column {}", in_quotes(written));
  if (!layouts.empty()) cause += " in " + join(layouts);
  cause += query.find(fmt::format("\"{}\"", name)) != std::string_view::npos
               ? "; text goes in 'single quotes', and a property is prop(id, 'Name')"
               : "; a property is prop(id, 'Name')";
  throw Error(ErrorKind::kUsage, cause, place, near);
}

// "query:2:14"
std::string place_in(std::string_view query, int offset) {
  if (offset < 0) return {};
  const std::string_view before = query.substr(0, offset);
  return fmt::format("query:{}:{}", std::ranges::count(before, '\n') + 1, before.size() - before.rfind('\n'));
}

}  // namespace

void fail_not_select(const Tables& tables) {
  std::vector<std::string> layouts;
  for (const auto& table : tables) layouts.push_back(layout(*table));
  throw usage_error("only one read-only SELECT is allowed, over these tables: {}", join(layouts));
}

void fail_with_advice(std::string_view message, std::string_view query, int offset, const Tables& tables,
                      std::span<const std::string> functions) {
  const std::string place = place_in(query, offset);
  const std::string_view subject = trim(message.substr(message.find(':') + 1));
  if (message.starts_with("no such column: ")) fail_column(subject, query, tables, place);
  if (message.starts_with("no such table: ")) {
    std::vector<std::string> names;
    for (const auto& table : tables) names.emplace_back(table->name);
    fail_unknown("table", subject, names, place);
  }
  if (message.starts_with("no such function: ")) {
    throw Error(ErrorKind::kUsage, fmt::format("unknown function {}; {}", in_quotes(subject), kOwnFunctions), place,
                nearest(subject, functions));
  }
  if (message.ends_with("may not be modified") || message.ends_with("may not be altered")) fail_not_select(tables);
  std::string cause = printable(utf8_prefix(message, 300));
  if (message == "parser stack overflow") cause = "the query is nested too deeply";
  if (message.starts_with("ambiguous column name: ")) cause += "; put its table or alias in front, as in e.name";
  throw Error(ErrorKind::kUsage, cause, place);
}

}  // namespace bimq::sqlite
