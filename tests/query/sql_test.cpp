#include <gmock/gmock.h>

#include <future>

#include "base/activity.hpp"
#include "base/json.hpp"
#include "query/sql/run_sql.hpp"
#include "support/harness.hpp"
#include "support/models.hpp"

namespace bimq::test {
namespace {

using std::chrono_literals::operator""ms;
using testing::HasSubstr;

constexpr std::string_view kEndless = "WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c) ";

const View& office() {
  static const View kView(fixture_model("office.ifc"));
  return kView;
}

std::string rows_of(std::string_view query, const SqlLimits& limits = {}) {
  const Answer answer = run_sql(office(), query, limits);
  Datum rows = Datum::list();
  for (size_t at = 0; at < answer.row_count; ++at) rows.push(answer.row(at));
  return to_json(rows);
}

std::string failure_of(std::string_view query, const SqlLimits& limits = {}, ErrorKind kind = ErrorKind::kUsage) {
  return error_of([&] { rows_of(query, limits); }, kind);
}

std::string endless(std::string_view select) { return std::string(kEndless).append(select); }

TEST(Sql, RunsNothingButOneSelect) {
  const TemporaryFolder folder;
  for (const std::string& query : std::vector<std::string>{
           "-- nothing", "PRAGMA table_info(elements)", "SELECT * FROM pragma_function_list",
           "SELECT * FROM sqlite_master", "SELECT count(*) FROM sqlite_schema", "EXPLAIN SELECT 1", "BEGIN", "REINDEX",
           "CREATE TEMP TABLE t(x)", "DELETE FROM elements", "WITH x AS (SELECT 1) UPDATE elements SET name = 'a'",
           fmt::format("ATTACH '{}' AS other", folder.path("a.db")),
           fmt::format("VACUUM INTO '{}'", folder.path("b.db"))}) {
    EXPECT_THAT(failure_of(query), HasSubstr("only one read-only SELECT")) << query;
  }
  EXPECT_THAT(failure_of("SELECT 1; SELECT 2"), HasSubstr("only one statement"));
  EXPECT_THAT(failure_of("SELECT * FROM dbstat"), HasSubstr("unknown table"));
  EXPECT_THAT(failure_of("SELECT ?"), HasSubstr("parameter"));
  EXPECT_THAT(failure_of("SELECT '\xff'"), HasSubstr("UTF-8"));
  EXPECT_EQ(rows_of("; SELECT 1 AS x; -- done"), R"([{"x":1}])");
}

TEST(Sql, HasNoClockChanceOrExtensions) {
  for (const char* call : {"random()", "randomblob(4)", "date('now')", "CURRENT_TIMESTAMP", "unixepoch()",
                           "load_extension('none')", "sqlite_version()"}) {
    EXPECT_THAT(failure_of(fmt::format("SELECT {}", call)), HasSubstr("is not allowed")) << call;
  }
}

TEST(Sql, RefusesADateThatDependsOnTheClockOrTheZone) {
  for (const char* call : {"date()", "time('NOW')", "datetime('n' || 'ow', '+1 day')", "julianday(x'6e6f77')",
                           "unixepoch('now' || char(0) || 'x')", "strftime('%Y')", "strftime('%s', 'now')",
                           "datetime('2024-05-31', 'LocalTime')", "datetime(0, 'unixepoch', 'utc')",
                           "date(column1) FROM (VALUES ('2024-05-31'), ('now'))"}) {
    EXPECT_THAT(failure_of(fmt::format("SELECT {}", call)), HasSubstr("the answer would vary")) << call;
  }
}

TEST(Sql, StopsAtTheTimeLimit) {
  for (const std::string& query :
       {endless("SELECT count(*) FROM c"), std::string("SELECT count(*) FROM properties, properties, properties")}) {
    EXPECT_THAT(failure_of(query, {.time = 20ms}), HasSubstr("time limit of 0.02 s")) << query;
  }
}

TEST(Sql, RefusesAFunctionCallThatCouldOutlastTheLimit) {
  for (const char* call : {"t LIKE p", "t GLOB p", "t REGEXP p", "instr(t, p)", "replace(t, p, '')", "trim(t, p)",
                           "printf('%.*c', 2000000000, 'a')", "printf('%.2000000000c', 'a')"}) {
    EXPECT_THAT(failure_of(fmt::format("SELECT {} FROM (SELECT printf('%.*c', 500000, 'a') AS t, "
                                       "printf('%%%.*cb', 1000, 'a') AS p)",
                                       call)),
                HasSubstr("could pass the time limit"))
        << call;
  }
}

TEST(Sql, StopsAtTheMemoryLimit) {
  for (const char* select : {"SELECT x FROM c", "SELECT x FROM c ORDER BY -x", "SELECT count(DISTINCT x) FROM c",
                             "SELECT median(x) FROM c"}) {
    EXPECT_THAT(failure_of(endless(select), {.memory_bytes = limits::kMiB}), HasSubstr("memory limit of 1 MiB"))
        << select;
  }
  EXPECT_THAT(failure_of("WITH RECURSIVE c(x) AS (SELECT 'a' UNION ALL SELECT x || x FROM c) SELECT max(x) FROM c"),
              HasSubstr("memory limit for one text"));
}

// Wherever an allocation fails, the outcome is the error and never a wrong answer.
TEST(Sql, AnswersRightlyOrNotAtAllWhenMemoryIsShort) {
  constexpr std::string_view kQuery =
      "SELECT replace(name, 'e', 'E'), median(value), count(*) FROM properties WHERE name REGEXP 'e' AND id IN "
      "(SELECT id FROM elements WHERE is_a(type, 'IfcDoor')) GROUP BY 1";
  const std::string whole = rows_of(kQuery);
  for (size_t bytes = 0; bytes < 400'000; bytes += 1999) {
    try {
      EXPECT_EQ(rows_of(kQuery, {.memory_bytes = bytes}), whole);
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), HasSubstr("memory limit")) << bytes;
    }
  }
}

// SQLite keeps 2 MB of a sort or a set, and writes the rest to temporary files, which here are memory too.
TEST(Sql, SortsAndSetsThatOutgrowTheCacheAreRightAndCounted) {
  constexpr std::string_view kRows =
      "(SELECT x, printf('%.*c', 1000, 'a') || (x * 7919 % 4000) AS t FROM c LIMIT 8000)";
  for (const std::string& query :
       {endless(fmt::format("SELECT count(DISTINCT t) AS n FROM {}", kRows)),
        endless(fmt::format("SELECT sum(pair = low || ',' || (low + 4000)) AS n FROM (SELECT group_concat(x) AS pair, "
                            "min(x) AS low FROM {} GROUP BY t)",
                            kRows))}) {
    EXPECT_EQ(rows_of(query), R"([{"n":4000}])") << query;
    EXPECT_THAT(failure_of(query, {.memory_bytes = 4 * limits::kMiB}), HasSubstr("memory limit of 4 MiB")) << query;
  }
}

TEST(Sql, EachCallHasItsOwnLimits) {
  const auto greedy = [] {
    return failure_of(endless("SELECT x FROM c ORDER BY -x"), {.memory_bytes = 8 * limits::kMiB});
  };
  std::array others = {std::async(std::launch::async, greedy), std::async(std::launch::async, greedy)};
  for (int round = 0; round < 20; ++round) {
    EXPECT_EQ(rows_of("SELECT count(*) AS n FROM layers WHERE 0", {.memory_bytes = limits::kMiB}), R"([{"n":0}])");
  }
  for (auto& other : others) EXPECT_THAT(other.get(), HasSubstr("memory limit of 8 MiB"));
}

TEST(Sql, CanBeCancelled) {
  Activity activity;
  auto outcome = std::async(std::launch::async, [&] {
    const Activity::Scope scope(&activity);
    return failure_of(endless("SELECT count(*) FROM c"), {}, ErrorKind::kCancelled);
  });
  outcome.wait_for(10ms);
  activity.cancel();
  EXPECT_EQ(outcome.get(), "cancelled");
}

TEST(Sql, MatchesARealByTheTextThatSqliteGivesIt) {
  EXPECT_EQ(rows_of(endless(R"(SELECT count(*) AS n FROM (
                SELECT round((x - 2000) / 7.0, x % 17) * pow(10, x % 23 - 8) AS r FROM c LIMIT 4000)
              WHERE r GLOB (r || '') AND length(r) = length(r || ''))")),
            R"([{"n":4000}])");
}

// A unary plus keeps a condition from being pushed down, so SQLite itself gives the expected rows.
TEST(Sql, PushingAFilterDownChangesNoAnswer) {
  for (const std::string_view from :
       {"properties a WHERE @a.name = 'Length' AND @a.pset IN ('Qto_WallBaseQuantities', 'x')",
        "properties a WHERE (@a.id > '' AND @a.pset = 'Asset') OR (@a.name = 'Owner' AND @a.origin = 'occurrence')",
        "relations a WHERE @a.id = '0XBbD$nZDLuRru91_CQ_xe' OR @a.other_id = '0XBbD$nZDLuRru91_CQ_xe'",
        "elements a WHERE @a.id IN ('#1262', '0XBbD$nZDLuRru91_CQ_xe', NULL, 5) AND is_a(@a.type, 'IfcDoor')",
        "elements a WHERE (@a.type, @a.storey_name) IN (VALUES ('IfcDoor', 'Level 1'), ('IfcWall', 'Level 2'))",
        "elements a JOIN elements b ON @a.type_name = @b.type_name AND @b.storey_name = 'Level 2'",
        "elements b JOIN relations a ON @a.other_id = @b.id WHERE is_a(@b.type, 'IfcDoor')",
        "elements b JOIN systems a ON @a.system_id = @b.id",
        "layers a RIGHT JOIN elements b ON @a.id = @b.id AND @a.name = 'Brick'",
        "elements b LEFT JOIN classifications a ON @a.id = @b.id AND @a.code = 'E-20'"}) {
    std::array<std::string, 2> rows;
    for (const bool pushed : {false, true}) {
      std::string query = fmt::format("SELECT a.* FROM {} ORDER BY a.row_key", from);
      std::ranges::replace(query, '@', pushed ? ' ' : '+');
      rows.at(pushed ? 1 : 0) = rows_of(query);
    }
    EXPECT_NE(rows[0], "[]") << from;
    EXPECT_TRUE(rows[0] == rows[1]) << from;
  }
}

// Here the unary plus leaves the grouping to SQLite's sorter. group_concat shows the order within a group.
TEST(Sql, DeliveringRowsGroupedChangesNoAnswer) {
  for (const std::string_view table : {"properties", "type_properties", "attributes"}) {
    for (const std::string_view rest :
         {"GROUP BY @pset, @name", "GROUP BY @name", "GROUP BY @unit, @kind, @origin",
          "GROUP BY @unit, @name ORDER BY @unit DESC, @name", "GROUP BY @unit ORDER BY @unit NULLS LAST",
          "GROUP BY @name COLLATE NOCASE", "GROUP BY @name, @value",
          "GROUP BY @name HAVING count(*) > 1 ORDER BY 3 DESC",
          "WHERE kind IN ('text', 'real') AND value LIKE '%e%' GROUP BY @name",
          "WHERE id IN (SELECT id FROM elements WHERE type LIKE 'IfcDoor%') GROUP BY @name",
          "WHERE id > '1' OR name = 'Name' GROUP BY @kind", "JOIN (SELECT 1 UNION SELECT 2) GROUP BY @name",
          "RIGHT JOIN (SELECT id FROM elements) USING (id) GROUP BY @name"}) {
      for (const std::string_view figures : {"count(*), group_concat(id || row_key || origin || line), max(stored)",
                                             "count(DISTINCT value)", "sum(value), id"}) {
        std::array<std::string, 2> answers;
        for (const bool delivered : {false, true}) {
          std::string query = fmt::format("SELECT name, unit, {} FROM {} {}", figures, table, rest);
          std::ranges::replace(query, '@', delivered ? ' ' : '+');
          answers.at(delivered ? 1 : 0) = rows_of(query) + to_json(run_sql(office(), query).notes);
        }
        EXPECT_FALSE(answers[0].starts_with("[]")) << table << " " << rest;
        EXPECT_TRUE(answers[0] == answers[1]) << figures << " FROM " << table << " " << rest;
      }
    }
  }
}

// The note tells how many elements' properties were read.
TEST(Sql, AJoinReadsOnlyThePropertiesOfTheElementsThatPass) {
  for (const std::string_view end : {"", "GROUP BY pset, p.name", "ORDER BY pset"}) {
    const Answer answer =
        run_sql(office(), fmt::format("SELECT pset FROM elements e JOIN properties p USING (id) WHERE "
                                      "(is_a(type, 'IfcDoor') OR is_a(type, 'IfcWindow')) AND "
                                      "p.name = 'Absent' {}",
                                      end));
    EXPECT_THAT(answer.notes, testing::Contains(HasSubstr("Looked at 48 elements"))) << end;
  }
}

TEST(Sql, GroupsPropertiesWithoutCopyingThem) {
  const auto query = [](std::string_view key) {
    return fmt::format(
        "SELECT count(*), max(id), max(row_key), max(stored), max(pset) "
        "FROM properties GROUP BY {}",
        key);
  };
  size_t enough = 10'000;
  for (;; enough += enough / 10) {
    try {
      rows_of(query("origin"), {.memory_bytes = enough});
      break;
    } catch (const Error& error) {
      ASSERT_THAT(error.what(), HasSubstr("memory limit"));
    }
  }
  EXPECT_THAT(failure_of(query("+origin"), {.memory_bytes = enough}), HasSubstr("memory limit"));
}

}  // namespace
}  // namespace bimq::test
