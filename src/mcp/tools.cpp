#include "mcp/tools.hpp"

#include "base/activity.hpp"
#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "mcp/catalogue.hpp"
#include "mcp/diff_tool.hpp"
#include "mcp/models_tool.hpp"
#include "mcp/results.hpp"
#include "policy/policy.hpp"
#include "query/diff/diff.hpp"
#include "query/offer.hpp"

namespace bimq::mcp {
namespace {

// The rules of `check` may be a path, which no XML is.
void read_named_rules(const Access& access, Datum& arguments) {
  const std::string name(arguments["rules"].text());
  if (name.empty() || name.find('<') != std::string::npos) return;
  arguments.set("rules", read_text(*access.open_rules(name), limits::kRequestBytes)).set("rules_name", name);
}

}  // namespace

Tools::Tools(Workspace& workspace, AuditLog* log, std::shared_ptr<const Toolbox> toolbox)
    : workspace_(workspace), log_(log), toolbox_(std::move(toolbox)), only_model_(workspace.access().only_model()) {
  Offer offer{.primitives = allowed_primitives(workspace.policy(), toolbox_.get()),
              .has_policy = workspace.policy() != nullptr,
              .names_model = !only_model_};
  const bool may_diff = !offer.has_policy || workspace.policy()->allows_query(diff::primitive().name);
  if (offer.names_model && may_diff) offer.primitives.push_back(&diff::primitive());
  instructions_ = write_instructions(offer);
  list_ = list_tools(offer);

  std::vector<const Primitive*> all = allowed_primitives(nullptr, toolbox_.get());
  all.insert(all.end(), {&diff::primitive(), &models_tool()});
  for (const Primitive* primitive : all) by_name_.emplace(tool_name(*primitive), primitive);
}

std::optional<Datum> Tools::call(std::string_view name, const Datum& arguments, const Runner& run) const {
  const auto tool = by_name_.find(name);
  const bool known = tool != by_name_.end();
  Datum result =
      known ? result_of([&] { return answer(*tool->second, arguments, run); }) : error_result("unknown tool");
  if (!record(name, arguments, result)) return error_result("the audit log cannot be written, so no call is answered");
  return known ? std::optional(std::move(result)) : std::nullopt;
}

std::string Tools::describe_unknown(std::string_view name) const {
  std::vector<std::string> names;
  for (const Datum& tool : *list_.items()) names.emplace_back(tool["name"].text());
  return Error(ErrorKind::kUsage, "unknown tool " + in_quotes(name), {}, nearest(utf8_prefix(name, 128), names)).what();
}

Datum Tools::answer(const Primitive& primitive, Datum arguments, const Runner& run) const {
  Activity::checkpoint();
  if (&primitive == &models_tool()) return list_models(workspace_, Arguments(primitive.parameters, arguments));
  // First, so that this refusal depends on nothing else and loads no model.
  if (const Policy* policy = workspace_.policy()) policy->require_query(primitive.query());
  if (&primitive == &diff::primitive()) {
    const std::vector<std::string> before = take_model(arguments, "old");
    const std::vector<std::string> after = take_model(arguments, "new");
    return diff_models(workspace_, before, after, Arguments(primitive.parameters, arguments), Audience::kAgent);
  }
  const std::vector<std::string> model = take_model(arguments);
  if (primitive.name == "check") read_named_rules(workspace_.access(), arguments);
  const Arguments checked(primitive.parameters, arguments);
  return workspace_.ask(model, [&](const View& view) { return run(view, primitive, checked); });
}

std::vector<std::string> Tools::take_model(Datum& arguments, std::string_view key) const {
  const Datum model = arguments[key];
  if (Datum::Members* members = arguments.members()) {
    std::erase_if(*members, [&](const Datum::Member& member) { return member.first == key; });
  }
  if (model.is_null() && only_model_ && key == "model") return {*only_model_};
  std::vector<std::string> names;
  if (model.items() != nullptr) {
    for (const Datum& name : *model.items()) names.emplace_back(name.text());
  } else if (model.text().find('|') != std::string_view::npos) {
    for (const std::string_view name : split(model.text(), '|')) names.emplace_back(name);
  } else {
    names.emplace_back(model.text());
  }
  if (names.empty() || std::ranges::any_of(names, &std::string::empty)) {
    throw usage_error("{} is required: the name of a file, as bim_models lists it", key);
  }
  if (names.size() > limits::kJoinedFiles) throw usage_error("a model has at most {} files", limits::kJoinedFiles);
  return names;
}

bool Tools::record(std::string_view name, const Datum& arguments, const Datum& result) const {
  if (log_ == nullptr) return true;
  const Policy* policy = workspace_.policy();
  const Datum& reply = result["structuredContent"];
  const bool failed = result.find("isError") != nullptr;
  try {
    log_->record(Datum::object()
                     .set("tool", name)
                     .set("model", arguments["model"].is_null() ? Datum(only_model_) : arguments["model"])
                     .set("arguments", arguments.is_null() ? Datum::object() : arguments)
                     .set("policy", policy != nullptr ? Datum(policy->name) : Datum())
                     .set("digest", reply["digest"])
                     .set("refusal", reply.find("policy_denied") != nullptr ? reply : Datum())
                     .set("error", failed ? result["content"].items()->front()["text"] : Datum()));
    return true;
  } catch (const Error& error) {
    // The cause names the log's path, which is for the owner and not the client.
    std::fputs(fmt::format("bimq: {}\n", printable(error.what())).c_str(), stderr);
    return false;
  }
}

}  // namespace bimq::mcp
