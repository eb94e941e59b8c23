#include "query/sql/sandbox.hpp"

#include <tuple>

#include "base/error.hpp"
#include "base/text.hpp"
#include "query/fields/built_in.hpp"
#include "query/sql/mistakes.hpp"

namespace bimq::sqlite {
namespace {

constexpr int kInstructionsBetweenChecks = 1000;

// A list of what is allowed, so that nothing in a later SQLite is allowed unseen. None reads a clock, a file or chance.
constexpr std::string_view kFunctions =
    "prop is_a number regexp median count sum total avg min max group_concat string_agg "
    "abs round ceil ceiling floor trunc sign mod sqrt pow power exp ln log log2 log10 pi degrees radians "
    "sin cos tan asin acos atan atan2 coalesce ifnull nullif iif typeof likely unlikely "
    "length lower upper substr substring instr replace trim ltrim rtrim like glob printf format concat concat_ws "
    "char unicode hex quote row_number rank dense_rank percent_rank cume_dist ntile lag lead first_value last_value "
    "nth_value -> ->> json json_array json_array_length json_extract json_group_array json_group_object json_object "
    "json_quote json_type json_valid date time datetime julianday unixepoch strftime";

const std::vector<std::string>& allowed_functions() {
  static const std::vector<std::string> kNames = [] {
    const std::vector<std::string_view> names = split(kFunctions, ' ');
    return std::vector<std::string>(names.begin(), names.end());
  }();
  return kNames;
}

}  // namespace

Sandbox::Sandbox(const Database& database, Context& context, const Tables& tables, std::string_view query)
    : connection_(database.get()), context_(context), tables_(tables), query_(query) {
  const SqlLimits& limits = context.budget.limits();
  // SQLite declares a virtual table on first use, by steps that the authorizer would take for writing.
  std::string first_use = "SELECT 1 FROM json_each, json_tree";
  for (const auto& table : tables) first_use += fmt::format(" UNION ALL SELECT 1 FROM {}", table->name);
  std::ignore = database.prepare(first_use);

  sqlite3_limit(connection_, SQLITE_LIMIT_LENGTH, static_cast<int>(limits.text_bytes));
  sqlite3_limit(connection_, SQLITE_LIMIT_COLUMN, 500);
  sqlite3_limit(connection_, SQLITE_LIMIT_ATTACHED, 0);
  sqlite3_limit(connection_, SQLITE_LIMIT_WORKER_THREADS, 0);
  // Or a misspelt "column" would be a string, and the answer wrong without a word.
  database.require(sqlite3_db_config(connection_, SQLITE_DBCONFIG_DQS_DML, 0, nullptr));
  database.require(sqlite3_db_config(connection_, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr));
  sqlite3_progress_handler(
      connection_, kInstructionsBetweenChecks,
      [](void* budget) { return static_cast<Budget*>(budget)->exhausted() ? 1 : 0; }, &context.budget);
  sqlite3_set_authorizer(
      connection_,
      [](void* data, int action, const char* first, const char* second, const char*, const char*) {
        auto& self = *static_cast<Sandbox*>(data);
        const int status = self.context_.guard(
            [&] { self.authorize(action, first != nullptr ? first : "", second != nullptr ? second : ""); });
        return status == SQLITE_OK ? SQLITE_OK : SQLITE_DENY;
      },
      this);
}

Sandbox::~Sandbox() { sqlite3_set_authorizer(connection_, nullptr, nullptr); }

void Sandbox::authorize(int action, std::string_view first, std::string_view second) {
  if (action == SQLITE_SELECT || action == SQLITE_RECURSIVE) return;
  if (action == SQLITE_FUNCTION) {
    if (std::ranges::count(allowed_functions(), fold_case(second)) > 0) return;
    throw usage_error("{}() is not allowed here: SQL has no clock, randomness, files or extensions. {}", second,
                      kOwnFunctions);
  }
  const std::string table = fold_case(first);
  if (action != SQLITE_READ || table.starts_with("sqlite_") || table.starts_with("pragma_")) fail_not_select(tables_);
  const BuiltIn* field = first == "elements" ? find_built_in(name_key(second)) : nullptr;
  if (field != nullptr && context_.view.withholds(field->name, true)) {
    context_.note(fmt::format("The policy withholds elements.{}: it is NULL or a placeholder.", second));
  }
}

Prepared Sandbox::prepare() {
  Prepared only;
  for (std::string_view rest = query_; !rest.empty();) {
    sqlite3_stmt* made = nullptr;
    const char* tail = nullptr;
    const int status = sqlite3_prepare_v2(connection_, rest.data(), static_cast<int>(rest.size()), &made, &tail);
    Prepared statement(made);
    if (only && (statement || status != SQLITE_OK)) throw usage_error("only one statement can be run in a call");
    if (status != SQLITE_OK) fail(status);
    if (statement) only = std::move(statement);
    rest.remove_prefix(tail - rest.data());
  }
  if (!only || sqlite3_stmt_readonly(only.get()) == 0 || sqlite3_stmt_isexplain(only.get()) != 0 ||
      sqlite3_column_count(only.get()) == 0) {
    fail_not_select(tables_);
  }
  if (sqlite3_bind_parameter_count(only.get()) > 0) {
    throw usage_error("the query has a parameter, and nothing binds it: write values out, and text in 'single quotes'");
  }
  return only;
}

bool Sandbox::step(sqlite3_stmt* statement) {
  const int status = sqlite3_step(statement);
  if (status != SQLITE_ROW && status != SQLITE_DONE) fail(status);
  return status == SQLITE_ROW;
}

void Sandbox::fail(int status) const {
  context_.budget.check();
  context_.rethrow_failure();
  if (status == SQLITE_NOMEM) throw std::bad_alloc();
  if (status == SQLITE_TOOBIG) {
    throw usage_error("the query was stopped at its memory limit for one text or row, {} bytes",
                      context_.budget.limits().text_bytes);
  }
  fail_with_advice(sqlite3_errmsg(connection_), query_, sqlite3_error_offset(connection_), tables_,
                   allowed_functions());
}

}  // namespace bimq::sqlite
