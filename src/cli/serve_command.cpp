#include "agent/tool_folder.hpp"
#include "base/error.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "mcp/http/server.hpp"
#include "mcp/stdio.hpp"

namespace bimq::cli {
namespace {

std::unique_ptr<mcp::AuditLog> open_audit_log(const ServeOptions& serving, const CommonOptions& options) {
  if (serving.audit_log.empty()) return nullptr;
  std::vector<std::string> inputs = serving.models;
  inputs.push_back(options.policy);
  const std::optional<FileStamp> existing = stamp_of(serving.audit_log);
  for (const std::string& input : inputs) {
    const std::optional<FileStamp> stamp = stamp_of(input);
    if (existing && stamp && stamp->same_file(*existing)) {
      throw usage_error("the audit log {} is an input", in_quotes(serving.audit_log));
    }
  }
  for (const std::string& model : serving.models) protect_input(model, {.output = serving.audit_log});
  auto log = std::make_unique<mcp::AuditLog>(serving.audit_log);
  if (serving.http.empty() && log->is_standard_output()) {
    throw usage_error("the audit log cannot go to standard output, which carries the protocol");
  }
  return log;
}

}  // namespace

void serve(const ServeOptions& serving, const CommonOptions& options) {
  if (!options.output.empty() || !options.limit.empty() || !options.format.empty()) {
    throw usage_error("serve takes no --output, --format or --limit; a policy's max_results caps its pages");
  }
  std::optional<mcp::Gate> gate;
  if (!serving.http.empty()) {
    gate.emplace(mcp::HttpOptions{.address = serving.http,
                                  .token = environment_variable("BIMQ_TOKEN"),
                                  .allowed_origins = serving.allowed_origins});
  } else if (!serving.allowed_origins.empty()) {
    throw usage_error("--allow-origin needs --http");
  }
  const std::shared_ptr<const Policy> policy = read_policy(options.policy);
  const uint64_t budget = serving.memory_megabytes * uint64_t{1'000'000};
  Workspace workspace(policy, Access::for_server(policy.get(), serving.models, serving.as_one),
                      budget > 0 ? budget : Workspace::kDefaultBudget);
  const std::unique_ptr<mcp::AuditLog> log = open_audit_log(serving, options);
  const mcp::Tools tools(workspace, log.get(), agent::read_toolbox(serving.tools));
  ignore_broken_pipes();
  if (!gate) return mcp::serve_stdio(tools);
  mcp::serve_http(tools, *gate, [](const std::string& url) { fmt::print(stderr, "bimq: listening on {}\n", url); });
}

}  // namespace bimq::cli
