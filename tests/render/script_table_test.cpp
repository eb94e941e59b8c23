#include <gmock/gmock.h>

#include "base/json.hpp"
#include "render/formats.hpp"

namespace bimq {
namespace {

std::string table_of(std::string_view rows, std::string_view summary) {
  Datum reply = parse_json(R"({"query": "run", "notes": [], "digest": "d"})");
  reply.set("rows", parse_json(rows)).set("total", reply["rows"].items()->size()).set("summary", parse_json(summary));
  return render_table(reply);
}

TEST(ScriptTable, OutputKeepsItsLinesButCannotActOnATerminal) {
  const std::string table = table_of("[]", R"({"output": "a\tb\n\n\u001b[2J\n", "value": 3})");
  EXPECT_THAT(table, testing::StartsWith("a\tb\n\n"));
  EXPECT_THAT(table, testing::EndsWith("[2J\n3\n\ndigest: d\n"));
  EXPECT_EQ(table.find('\x1b'), std::string::npos);
}

TEST(ScriptTable, RowsFollowTheOutput) {
  EXPECT_EQ(table_of(R"([{"parent_id": 1}])", R"({"output": "a\n"})"),
            "a\n\nparent_id\n---------\n1\n\n1 row(s)\ndigest: d\n");
  EXPECT_EQ(table_of("[]", "{}"), "0 row(s)\ndigest: d\n");
}

}  // namespace
}  // namespace bimq
