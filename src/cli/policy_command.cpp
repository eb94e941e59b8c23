#include "base/file.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "policy/policy.hpp"
#include "policy/rules.hpp"
#include "query/policy_report.hpp"
#include "render/formats.hpp"

namespace bimq::cli {

void list_rules(const CommonOptions& options) {
  Datum rows = Datum::list();
  std::string text =
      "# A policy is a TOML file with any of these. Pass it with -p FILE.\nname = \"consultant-readonly\"\n";
  for (const Rule& rule : rules()) {
    const std::string example = fmt::format("[{}]\n{}", rule.name, rule.example);
    rows.push(Datum::object().set("name", rule.name).set("description", rule.description).set("example", example));
    text += fmt::format("\n# {}\n{}\n", rule.description, example);
  }
  write_listing(Datum::object().set("rows", std::move(rows)), text, options);
}

Status check_policy(const std::string& policy_path, std::span<const std::string> model, bool strict,
                    const CommonOptions& options) {
  const std::shared_ptr<const Policy> policy = read_policy(policy_path);
  if (!policy) throw usage_error("policy check needs a file");
  if (format_of(options) == "csv") throw usage_error("policy check writes a table or JSON");
  protect_input(policy_path, options);
  for (const std::string& path : model) protect_input(path, options);
  Datum report = describe_policy(*policy);
  if (!model.empty()) {
    // The owner may try a policy on a copy that lies outside its roots.
    const Workspace anywhere;
    const ModelFiles files = anywhere.access().open_model_files(model);
    const std::vector<View::File> whole = anywhere.read(files);
    add_exposure(report, *policy, View(whole, nullptr), View(whole, policy));
    if (!files.remarks.empty()) report.set("notes", files.remarks);
    try {
      Workspace(policy).ask(model, [](const View&) { return Datum(); });
    } catch (const Refusal& refusal) {
      report.set("allow_sources_refuses_this_file", refusal.what());
    }
  }
  // The warnings go last, where they are seen.
  const Datum::List& warnings = *report["warnings"].items();
  std::string text = render_record(Datum(report).set("warnings", Datum::list()));
  for (const Datum& warning : warnings) text += fmt::format("warning: {}\n", printable(warning.text()));
  write_listing(report, text, options);
  return strict && !warnings.empty() ? Status::kCheckFailed : Status::kAnswered;
}

}  // namespace bimq::cli
