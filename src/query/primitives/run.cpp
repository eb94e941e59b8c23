#include "base/error.hpp"
#include "query/primitives/all.hpp"
#include "query/script/interpreter.hpp"
#include "query/script/sessions.hpp"

namespace bimq {
namespace {

Answer run_script(const View& view, const Arguments& arguments, ScriptSessions& sessions) {
  if (!arguments.has("session")) {
    return Interpreter(sessions.limits(), sessions.library()).run(view, arguments.text("code"));
  }
  if (sessions.limits().sessions == 0) {
    throw usage_error("no state is kept between calls here, only over MCP on stdio; leave out `session`");
  }
  return sessions.run(view, std::string(arguments.text("session")), arguments.text("code"));
}

}  // namespace

Primitive script() {
  return {.name = "run",
          .description =
              "Runs Lua 5.4. bim.TOOL{args} and bim.sql(q) give all rows (also .summary). "
              "bim.select('IfcDoor, FireRating=EI60') and bim.element(id) give elements: e.name, e.id, any field as "
              "e:get('Qto_*.NetArea') (SI or nil), e:properties(), e:psets(), e:attributes(), e:materials(), "
              "e:related(relation), e:is_a(class). bim.entity(ref) or e:entity() is raw IFC in file units: "
              "x.ObjectPlacement.RelativePlacement. print shows tables. Return a value, or a list of elements or "
              "tables as rows; an `id` cites a row.",
          .example = R"(code='return bim.select{type="IfcDoor", storey="Level 3"}')",
          .parameters = {{.name = "code", .description = "The script", .required = true},
                         {.name = "session", .description = "A name under which globals last between calls (stdio)"}},
          .run_in_session = run_script};
}

}  // namespace bimq
