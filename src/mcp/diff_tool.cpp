#include "mcp/diff_tool.hpp"

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "policy/policy.hpp"
#include "query/diff/diff.hpp"

namespace bimq::mcp {

Datum diff_models(Workspace& workspace, std::span<const std::string> before, std::span<const std::string> after,
                  const Arguments& arguments, Audience audience) {
  if (const Policy* policy = workspace.policy()) policy->require_query(diff::primitive().name);
  // The workspace keeps what it has loaded, so the calls after this find both ready.
  parallel_for(2, 1, [&](size_t at, size_t /*end*/) {
    diff::in_revision(at == 0 ? "old" : "new",
                      [&] { workspace.ask(at == 0 ? before : after, [](const View& /*view*/) { return Datum(); }); });
  });
  Datum reply = workspace.ask(before, [&](const View& old_view) {
    return workspace.ask(after, [&](const View& view) { return diff::call(old_view, view, arguments, audience); });
  });
  // As they were given, since the files may have one name. The digest covers no file's name.
  Datum summary = Datum::object().set("old", join(before, "|")).set("new", join(after, "|"));
  for (const auto& [key, value] : *reply["summary"].members()) summary.add(key, value);
  return std::move(reply).set("summary", std::move(summary));
}

}  // namespace bimq::mcp
