#include "query/sql/module.hpp"

#include "query/sql/functions.hpp"
#include "query/sql/plan.hpp"

namespace bimq::sqlite {
namespace {

struct VirtualTable : sqlite3_vtab {
  TableUse* use = nullptr;
};

TableUse& use_of(sqlite3_vtab* table) { return *static_cast<VirtualTable*>(table)->use; }
Cursor& cursor_of(sqlite3_vtab_cursor* cursor) { return *static_cast<Cursor*>(cursor); }

// SQLite needs a row's identity for OR and for outer joins. A rowid would be a position, which could tell of hidden
// elements; the key is made only of what the row shows.
std::string declaration(const Table& table) {
  constexpr std::array kTypes = {"TEXT", "INTEGER", "REAL", ""};
  std::string text = "CREATE TABLE x(";
  for (const TableColumn& column : table.columns) {
    text += fmt::format("\"{}\" {}, ", column.name, kTypes.at(static_cast<size_t>(column.type)));
  }
  return text + "row_key HIDDEN PRIMARY KEY) WITHOUT ROWID";
}

int connect(sqlite3* connection, void* data, int /*count*/, const char* const* /*words*/, sqlite3_vtab** out,
            char** /*error*/) {
  auto* use = static_cast<TableUse*>(data);
  int status = SQLITE_ERROR;
  use->context.guard([&] {
    auto table = std::make_unique<VirtualTable>();
    table->use = use;
    status = sqlite3_declare_vtab(connection, declaration(use->table).c_str());
    if (status == SQLITE_OK) *out = table.release();
  });
  return status;
}

int best_index(sqlite3_vtab* table, sqlite3_index_info* info) {
  int status = SQLITE_ERROR;
  use_of(table).context.guard([&] { status = choose_plan(use_of(table).table, use_of(table).blind, *info); });
  return status;
}

int disconnect(sqlite3_vtab* table) {
  delete static_cast<VirtualTable*>(table);
  return SQLITE_OK;
}

int open(sqlite3_vtab* table, sqlite3_vtab_cursor** out) {
  return use_of(table).context.guard([&] { *out = new Cursor(use_of(table)); });
}

int close(sqlite3_vtab_cursor* cursor) {
  delete &cursor_of(cursor);
  return SQLITE_OK;
}

int filter(sqlite3_vtab_cursor* cursor, int /*number*/, const char* plan, int count, sqlite3_value** operands) {
  return cursor_of(cursor).context().guard([&] { cursor_of(cursor).start(plan, Operands(operands, count)); });
}

int next(sqlite3_vtab_cursor* cursor) {
  return cursor_of(cursor).context().guard([&] { cursor_of(cursor).advance(); });
}

int at_end(sqlite3_vtab_cursor* cursor) { return cursor_of(cursor).at_end() ? 1 : 0; }

int column(sqlite3_vtab_cursor* cursor, sqlite3_context* call, int position) {
  return cursor_of(cursor).context().guard([&] {
    if (!cursor_of(cursor).at_end()) give(call, cursor_of(cursor).cell(position));
  });
}

// Lets is_a(type, ...) on `elements` reach best_index() as a constraint.
int find_function(sqlite3_vtab* table, int count, const char* name, SqlFunction* function, void** data) {
  if (count != 2 || sqlite3_stricmp(name, "is_a") != 0 || use_of(table).table.name != "elements") return 0;
  *function = call_is_a;
  *data = &use_of(table).classes;
  return kIsAOperator;
}

// With no xCreate each table exists under its module's name, and with no xUpdate it is read-only.
constexpr sqlite3_module kModule = {.xConnect = connect,
                                    .xBestIndex = best_index,
                                    .xDisconnect = disconnect,
                                    .xOpen = open,
                                    .xClose = close,
                                    .xFilter = filter,
                                    .xNext = next,
                                    .xEof = at_end,
                                    .xColumn = column,
                                    .xFindFunction = find_function};

}  // namespace

void register_table(const Database& database, TableUse& use) {
  database.require(sqlite3_create_module(database.get(), std::string(use.table.name).c_str(), &kModule, &use));
}

}  // namespace bimq::sqlite
