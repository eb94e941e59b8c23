#include "base/limits.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "query/call.hpp"
#include "render/check/reports.hpp"
#include "render/check/text.hpp"

namespace bimq::cli {
namespace {

constexpr size_t kShownPerRequirement = 10;

std::string report_format(const CommonOptions& options) {
  for (const auto& [ending, format] :
       {std::pair("xml", "junit"), {"html", "html"}, {"htm", "html"}, {"bcf", "bcf"}, {"bcfzip", "bcf"}}) {
    if (options.format.empty() && output_ending(options) == ending) return format;
  }
  return format_of(options);
}

// Empty for the formats that any answer has. The reply has all its rows, unless --limit or the policy caps them.
std::string render_report(const View& view, const Datum& reply, const CommonOptions& options) {
  const std::string format = report_format(options);
  if (format == "table") return render_check_text(reply, options.limit.empty() ? kShownPerRequirement : SIZE_MAX);
  if (format == "junit") return render_junit(reply);
  if (format == "html") return render_check_page(view, reply);
  return format == "bcf" ? render_bcf(view, reply) : "";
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
  std::string report;
  const auto check = [&](const View& view) {
    Datum reply = call(view, primitive, arguments);
    report = render_report(view, reply, options);
    return reply;
  };
  static const auto* const kReply = new Datum(with_progress([&] { return kWorkspace->ask(model, check); }));
  if (report.empty()) {
    write_reply(*kReply, options);
  } else {
    write_text(report, options);
  }

  const std::string_view status = (*kReply)["summary"]["status"].text();
  if (!options.output.empty()) {
    fmt::print(stderr, "Result: {}, with {} failure(s). The report is {}\n", status, plain_text((*kReply)["total"]),
               printable(options.output));
  }
  if (status == "pass") return Status::kAnswered;
  return status == "fail" ? Status::kCheckFailed : Status::kRefused;
}

}  // namespace bimq::cli
