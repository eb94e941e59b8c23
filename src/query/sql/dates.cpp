// SQLite's date functions, as far as they depend on their operands alone.
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "query/sql/functions.hpp"

namespace bimq::sqlite {
namespace {

// In a generated column SQLite itself refuses each use that would read the clock or the time zone, however it is spelt.
// So every call is made in one, in a second database.
class Calendar {
 public:
  // The result lasts until the next call.
  sqlite3_value* call(std::string_view name, Operands operands) {
    if (!database_) database_ = std::make_unique<Database>();
    if (reading_ != nullptr) sqlite3_reset(reading_);
    Form& form = forms_[{name, operands.size()}];
    if (!form.read) form = make_form(name, operands.size());
    sqlite3_reset(form.write.get());
    int position = 0;
    for (sqlite3_value* operand : operands)
      database_->require(sqlite3_bind_value(form.write.get(), ++position, operand));
    const int status = sqlite3_step(form.write.get());
    if (status == SQLITE_ERROR) {
      throw usage_error(
          "{}() is not allowed on the current time or with a time zone ('now', 'localtime', 'utc', or no time at all): "
          "the answer would vary. Write the date out, as in '2024-05-31'",
          name);
    }
    database_->require(status);
    reading_ = form.read.get();
    database_->require(sqlite3_step(reading_));
    return sqlite3_column_value(reading_, 0);
  }

 private:
  // A table of one row, for a function with so many operands.
  struct Form {
    Prepared write;
    Prepared read;
  };

  Form make_form(std::string_view name, size_t count) {
    std::vector<std::string> operands;
    std::string columns = "key INTEGER PRIMARY KEY";
    std::string values = "1";
    for (size_t at = 0; at < count; ++at) {
      columns += ", " + operands.emplace_back(fmt::format("operand{}", at));
      values += ", ?";
    }
    const std::string table = fmt::format("{}{}", name, count);
    database_->execute(
        fmt::format("CREATE TABLE {}({}, result AS ({}({})) STORED)", table, columns, name, join(operands)).c_str());
    return {.write = database_->prepare(fmt::format("REPLACE INTO {} VALUES ({})", table, values)),
            .read = database_->prepare(fmt::format("SELECT result FROM {}", table))};
  }

  std::unique_ptr<Database> database_;
  std::map<std::pair<std::string_view, size_t>, Form> forms_;
  sqlite3_stmt* reading_ = nullptr;
};

// SQLite gives NULL without a word, and a filter would then pass over a date such as 31.05.2024.
void note_unread(Context& context, std::string_view name, Operands operands) {
  std::vector<std::string> shown;
  for (sqlite3_value* operand : operands) shown.push_back(in_quotes(text_of(operand)));
  context.note(fmt::format(
      "{}() gave NULL for operands that it could not read, such as {}. It takes ISO 8601 text, a Julian day, or "
      "seconds followed by 'unixepoch'.",
      name, join_some(shown, 4)));
}

}  // namespace

void define_dates(const Database& database, Context& context) {
  const auto calendar = std::make_shared<Calendar>();
  for (const char* name : {"date", "time", "datetime", "julianday", "unixepoch", "strftime"}) {
    define(database, context, name, -1, [=, &context, noted = false](sqlite3_context* call, Operands operands) mutable {
      sqlite3_value* result = calendar->call(name, operands);
      sqlite3_result_value(call, result);
      if (noted || !is_null(result) || std::ranges::any_of(operands, is_null)) return;
      noted = true;
      note_unread(context, name, operands);
    });
  }
}

}  // namespace bimq::sqlite
