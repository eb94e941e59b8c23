#include "render/formats.hpp"

#include <gmock/gmock.h>

#include "base/json.hpp"

namespace bimq {
namespace {

using testing::HasSubstr;
using testing::Not;

Datum reply_with(std::string_view rows) {
  return parse_json(
             R"({"query": "q", "total": 9, "summary": {"sum": 2.5}, "notes": ["Careful."], "digest": "sha256:0"})")
      .set("rows", parse_json(rows));
}

TEST(Table, AlignsWideCharactersAndFoldsTheCitation) {
  EXPECT_EQ(render_table(reply_with(R"([{"id": "a", "id_kind": "k", "source": "x.ifc", "ref": "#1", "line": 7,
                                         "name": "北壁", "area": 1.5},
                                        {"id": "b", "id_kind": "k", "source": "x.ifc", "ref": "#2", "line": 80,
                                         "name": "W", "area": null}])")),
            "id  name  source    area\n"
            "--  ----  --------  ----\n"
            "a   北壁  x.ifc:7   1.5\n"
            "b   W     x.ifc:80\n"
            "\n2 of 9 row(s)\nsum: 2.5\nnote: Careful.\ndigest: sha256:0\n");
}

TEST(Text, CannotActOnATerminal) {
  const Datum reply = reply_with(R"([{"name\u001b": "a\u001b[2J\u009b\u202e\nnote: forged"}])");
  for (const std::string& shown : {render_table(reply), render_json(reply)}) {
    for (const std::string_view active : {"\x1b", "\xC2\x9B", "\nnote: forged"})
      EXPECT_THAT(shown, Not(HasSubstr(active)));
    EXPECT_THAT(shown, HasSubstr("\\u202e"));
  }
  EXPECT_EQ(parse_json(render_json(reply)), reply);
}

TEST(Csv, QuotesAndKeepsFormulasText) {
  EXPECT_EQ(render_csv(reply_with(R"([{"a": "=1+1", "b": -2, "c": "x,\"y\""}, {"a": " @x", "d": [1, 2]}])")),
            "a,d,b,c\r\n'=1+1,,-2,\"x,\"\"y\"\"\"\r\n' @x,\"[1,2]\",,\r\n");
}

}  // namespace
}  // namespace bimq
