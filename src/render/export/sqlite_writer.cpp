#include <filesystem>
#include <map>

#include "base/error.hpp"
#include "base/output_file.hpp"
#include "base/text.hpp"
#include "query/sql/budget.hpp"
#include "query/sql/database.hpp"
#include "render/export/writers.hpp"

namespace bimq {
namespace {

namespace fs = std::filesystem;

void require_replaceable(const std::string& path) {
  if (!fs::exists(path)) return;
  if (!fs::is_regular_file(path)) throw usage_error("SQLite needs a regular file, and {} is none", in_quotes(path));
  // SQLite would play the old database's journal into the new one.
  for (const char* ending : {"-wal", "-journal"}) {
    if (fs::exists(fs::canonical(path).string() + ending)) {
      throw usage_error("{} is in use, since it has a {} file; close it first", in_quotes(path), ending);
    }
  }
}

class SqliteWriter final : public TableWriter {
 public:
  explicit SqliteWriter(const std::string& path) : path_(path), file_(path) {
    sqlite::Budget::install_allocator();
    sqlite3* opened = nullptr;
    // An absolute path cannot be taken for a URI.
    const int status = sqlite3_open_v2(fs::absolute(file_.draft_path()).c_str(), &opened,
                                       SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    connection_.reset(opened);
    require(status);
    // A draft that fails is thrown away, so it needs no journal.
    execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA page_size = 16384; BEGIN");
  }

  void turn_to(const TableShape& table) override {
    sqlite::Prepared& insert = inserts_[std::string(table.name)];
    if (!insert) {
      execute(create_table(table, ""));
      const std::vector<std::string> marks(table.columns.size(), "?");
      const std::string text = fmt::format("INSERT INTO \"{}\" VALUES ({})", table.name, join(marks));
      sqlite3_stmt* prepared = nullptr;
      require(sqlite3_prepare_v2(connection_.get(), text.c_str(), -1, &prepared, nullptr));
      insert.reset(prepared);
    }
    insert_ = insert.get();
  }

  void add(std::span<const Value> cells) override {
    int position = 0;
    for (const Value& cell : cells) require(bind(++position, cell));
    require(sqlite3_step(insert_));
    require(sqlite3_reset(insert_));
  }

  void commit() override {
    execute("CREATE INDEX elements_by_id ON elements (id, source); COMMIT");
    inserts_.clear();
    connection_.reset();
    require_replaceable(path_);
    file_.commit();
  }

 private:
  int bind(int position, const Value& cell) {
    switch (cell.kind()) {
      case Value::Kind::kInteger: return sqlite3_bind_int64(insert_, position, *cell.datum().integer());
      case Value::Kind::kReal: return sqlite3_bind_double(insert_, position, cell.number().value_or(0));
      case Value::Kind::kText:
        return sqlite3_bind_text64(insert_, position, cell.text().empty() ? "" : cell.text().data(), cell.text().size(),
                                   SQLITE_STATIC, SQLITE_UTF8);
      default: return sqlite3_bind_null(insert_, position);
    }
  }

  void require(int status) const {
    if (status == SQLITE_OK || status == SQLITE_DONE) return;
    throw Error(ErrorKind::kSystem, fmt::format("cannot write: {}", sqlite3_errmsg(connection_.get())), path_);
  }

  void execute(const std::string& statements) {
    require(sqlite3_exec(connection_.get(), statements.c_str(), nullptr, nullptr, nullptr));
  }

  std::string path_;
  OutputFile file_;
  std::unique_ptr<sqlite3, sqlite::Closer> connection_;
  std::map<std::string, sqlite::Prepared> inserts_;
  sqlite3_stmt* insert_ = nullptr;
};

}  // namespace

std::unique_ptr<TableWriter> sqlite_writer(const std::string& path) {
  require_replaceable(path);
  return std::make_unique<SqliteWriter>(path);
}

}  // namespace bimq
