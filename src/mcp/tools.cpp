#include "mcp/tools.hpp"

#include "base/activity.hpp"
#include "base/base64.hpp"
#include "base/json.hpp"
#include "base/limits.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "mcp/catalogue.hpp"
#include "mcp/diff_tool.hpp"
#include "mcp/models_tool.hpp"
#include "policy/policy.hpp"
#include "policy/refusal.hpp"
#include "query/diff/diff.hpp"
#include "query/offer.hpp"
#include "render/formats.hpp"
#include "render/picture.hpp"

namespace bimq::mcp {
namespace {

const Primitive* find_tool(std::string_view name, const Toolbox* toolbox) {
  if (!name.starts_with(kToolPrefix)) return nullptr;
  name.remove_prefix(kToolPrefix.size());
  for (const Primitive* primitive : allowed_primitives(nullptr, toolbox)) {
    if (primitive->name == name) return primitive;
  }
  if (name == diff::primitive().name) return &diff::primitive();
  return name == models_tool().name ? &models_tool() : nullptr;
}

Datum text_result(std::string text) {
  return Datum::object().set("content", Datum::List{Datum::object().set("type", "text").set("text", std::move(text))});
}

Datum error_result(std::string_view message) { return text_result(printable(message)).set("isError", true); }

// Without cairo the rows are still worth having.
Datum image_block(const Datum& drawing) {
  constexpr int kMostPixels = 1568;  // Clients shrink what is larger.
  try {
    std::string data = to_base64(render_png(drawing, kMostPixels));
    return Datum::object().set("type", "image").set("data", std::move(data)).set("mimeType", "image/png");
  } catch (const Error& error) {
    return Datum::object().set("type", "text").set("text", fmt::format("There is no picture: {}", error.what()));
  }
}

Datum result_of(const std::function<Datum()>& work) {
  try {
    Datum reply = work();
    const Datum drawing = take_drawing(reply);
    Datum result = text_result(render_table(reply));
    if (!drawing.is_null()) result.members()->front().second.push(image_block(drawing));
    return std::move(result).set("structuredContent", std::move(reply));
  } catch (const Refusal& refusal) {
    return text_result(to_json(refusal.datum())).set("structuredContent", refusal.datum());
  } catch (const std::bad_alloc&) {
    return error_result("out of memory");
  } catch (const std::exception& error) {
    return error_result(error.what());
  }
}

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
}

std::optional<Datum> Tools::call(std::string_view name, const Datum& arguments, const Runner& run) const {
  const Primitive* primitive = find_tool(name, toolbox_.get());
  Datum result = primitive != nullptr ? result_of([&] { return answer(*primitive, arguments, run); })
                                      : error_result("unknown tool");
  if (!record(name, arguments, result)) return error_result("the audit log cannot be written, so no call is answered");
  return primitive != nullptr ? std::optional(std::move(result)) : std::nullopt;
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
