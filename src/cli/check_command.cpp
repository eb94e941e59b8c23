#include "cli/check_command.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "query/call.hpp"
#include "render/check/text.hpp"

namespace bimq::cli {
namespace {

constexpr size_t kShownPerRequirement = 10;

// Each output format has its line here. The reply has all its rows, unless --limit or the policy caps them.
void write_report(const Datum& reply, const CommonOptions& options) {
  const std::string format = format_of(options);
  if (format == "table") {
    return write_text(render_check_text(reply, options.limit.empty() ? kShownPerRequirement : SIZE_MAX), options);
  }
  write_reply(reply, options);
}

}  // namespace

Status run_check(std::span<const std::string> model, const std::string& rules_path, const CommonOptions& options) {
  for (const std::string& path : model) protect_input(path, options);
  protect_input(rules_path, options);
  const std::string name = rules_path == "-" ? "standard input" : rules_path;
  const std::string rules = read_program(rules_path);
  if (trim(rules).empty()) throw Error(ErrorKind::kInput, "this is empty, and no IDS", name);
  const Primitive& primitive = primitive_named("check");
  const Arguments arguments(primitive.parameters,
                            Datum::object()
                                .set("rules", rules)
                                .set("rules_name", name)
                                .set("limit", options.limit.empty() ? Datum(limits::kMaxRows) : Datum(options.limit)));

  // Neither is freed: the process is about to end.
  static auto* const kWorkspace = new Workspace(read_policy(options.policy));
  static const auto* const kReply = new Datum(with_progress(
      [&] { return kWorkspace->ask(model, [&](const View& view) { return call(view, primitive, arguments); }); }));
  write_report(*kReply, options);

  const std::string_view status = (*kReply)["summary"]["status"].text();
  if (status == "pass") return Status::kAnswered;
  return status == "fail" ? Status::kCheckFailed : Status::kRefused;
}

}  // namespace bimq::cli
