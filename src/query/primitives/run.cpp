#include "query/primitives/run.hpp"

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

std::string describe_scripts(bool with_primitives) {
  return fmt::format(
      "Runs Lua 5.4. {}bim.sql(q) give all rows (also .summary). "
      "bim.select('IfcDoor, FireRating=EI60') and bim.element(id) give elements: e.name, e.id, any field as "
      "e:get('Qto_*.NetArea') (SI or nil), e:properties(), e:psets(), e:attributes(), e:materials(), "
      "e:related(relation), e:is_a(class). bim.entity(ref) or e:entity() is raw IFC in file units: "
      "x.ObjectPlacement.RelativePlacement. print shows tables. Return a value, or a list of elements or "
      "tables as rows; an `id` cites a row.",
      with_primitives ? "bim.TOOL{args} and " : "");
}

Primitive script() {
  static const std::string kDescription = describe_scripts(true);
  return {.name = "run",
          .description = kDescription,
          .example = R"(code='return bim.select{type="IfcDoor", storey="Level 3"}')",
          .parameters = {{.name = "code", .description = "The script", .required = true},
                         {.name = "session", .description = "A name under which globals last between calls (stdio)"}},
          .run_in_session = run_script};
}

}  // namespace bimq
