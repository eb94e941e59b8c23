#include "query/sql/run_sql.hpp"

#include <deque>

#include "base/error.hpp"
#include "base/text.hpp"
#include "query/pattern.hpp"
#include "query/sql/functions.hpp"
#include "query/sql/module.hpp"
#include "query/sql/result.hpp"
#include "query/sql/sandbox.hpp"

namespace bimq {
namespace sqlite {
namespace {

void note_traps(Context& context, std::string_view query) {
  context.note_repeated_ids();
  if (!context.gave_stored_text) return;
  // SQLite compares without calling back, so the statement's text is all there is to go by.
  static const Pattern kRangeOverValue(R"((?i)(\bvalue|\bprop\s*\([^()]*\))\s*([<>]=?|between\s)\s*[-+.0-9])");
  if (kRangeOverValue.found_in(query)) {
    context.note(
        "Some values that the query read are text, which SQL ranks above every number. To compare only numbers, write "
        "number(value) or number(prop(...)).");
  }
}

void run(Context& context, std::string_view query) {
  Classes classes(context);
  const Tables tables = all_tables(context);
  const BlindSpots blind(query, tables);
  std::deque<TableUse> uses;

  const Database database;
  std::array<const char*, 3> kept = {"json_each", "json_tree", nullptr};
  database.require(sqlite3_drop_modules(database.get(), kept.data()));
  for (const auto& table : tables) {
    uses.push_back({.context = context, .classes = classes, .table = *table, .blind = blind});
    register_table(database, uses.back());
  }
  define_scalars(database, context, classes);
  define_aggregates(database, context);
  define_dates(database, context);
  define_bounded(database, context);
  const std::function<void()> report_fields = define_prop(database, context);

  Sandbox sandbox(database, context, tables, query);
  const Prepared statement = sandbox.prepare();
  const auto result = std::make_shared<Result>(context.view, statement.get());
  while (sandbox.step(statement.get())) result->add(statement.get(), context);
  // SQLite carries on after some failed allocations, with a NULL in the value's place.
  context.budget.check();
  context.rethrow_failure();

  for (const TableUse& use : uses) use.report();
  report_fields();
  note_traps(context, query);
  result->report(context);
  context.answer.row_count = result->size();
  context.answer.row = [result](size_t at) { return result->row(at); };
}

}  // namespace
}  // namespace sqlite

Answer run_sql(const View& view, std::string_view query, const SqlLimits& limits) {
  if (query.size() > limits.query_bytes)
    throw usage_error("the query is past the limit of {} bytes", limits.query_bytes);
  if (!is_utf8(query) || query.find('\0') != std::string_view::npos) throw usage_error("the query is not UTF-8 text");
  Answer answer;
  sqlite::Budget budget(limits);
  sqlite::Context context(view, budget, answer);
  try {
    sqlite::run(context, query);
  } catch (const Error& error) {
    // To SQLite a passed limit looks like a failed allocation.
    if (error.kind() == ErrorKind::kSystem) budget.check();
    throw;
  }
  return answer;
}

}  // namespace bimq
