#include "agent/explorer.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "policy/policy.hpp"
#include "policy/refusal.hpp"
#include "query/call.hpp"
#include "query/offer.hpp"
#include "query/primitives/run.hpp"
#include "render/formats.hpp"

namespace bimq::agent {
namespace {

llm::Tool abstain_tool() {
  const std::vector<Parameter> reason = {
      {.name = "reason", .description = "Why, and what you tried", .required = true}};
  return {"abstain", "Ends without an answer.", arguments_schema(reason)};
}

std::vector<Parameter> shown_parameters(const Primitive& primitive) {
  std::vector<Parameter> parameters = primitive.parameters;
  if (primitive.name == "run") std::erase_if(parameters, [](const Parameter& one) { return one.name == "session"; });
  return parameters;
}

std::string signature_of(const Primitive& primitive) {
  std::string text = fmt::format("\n{}.{}{{...}}: {}", primitive.counts_as.empty() ? "bim" : "tools", primitive.name,
                                 primitive.description);
  for (const Parameter& parameter : primitive.parameters) {
    if (parameter.shared) continue;
    text += fmt::format("\n  {}{}: {} {}", parameter.name, parameter.required ? " (required)" : "",
                        parameter.description, parameter.choices);
  }
  return primitive.filtered ? text + "\n  and the shared parameters" : text;
}

// A digest is of no use to an LLM, and costs 40 tokens.
std::string text_of(const Datum& reply) {
  std::string text = render_table(reply);
  text.erase(text.rfind("digest: "));
  return text.empty() ? "Nothing was returned or printed." : text;
}

}  // namespace

Explorer::Explorer(const View& view, const Method& method)
    : view_(view),
      method_(method),
      scripts_({}, {.toolbox = method.toolbox,
                    .primitives = method.augment == Augment::kBuiltIn || method.toolbox != nullptr}) {
  for (const Primitive* primitive : allowed_primitives(view.policy(), method.toolbox.get())) {
    const std::string_view name = primitive->name;
    if (name == "plan" || name == "check") continue;  // One gives a picture, and the other needs a file of rules.
    const bool free_form = name == "sql" || name == "run" || (name == "docs" && method.reads_docs_first());
    const bool added = method.augment == Augment::kBuiltIn || !primitive->counts_as.empty() ||
                       (name == "docs" && method.augment == Augment::kDocs);
    if (free_form || (added && method.mode == Mode::kAdaptive)) {
      offered_.push_back(primitive);
    } else if (added) {
      only_in_scripts_.push_back(primitive);
    }
  }
}

std::vector<llm::Tool> Explorer::tools() const {
  std::vector<llm::Tool> tools;
  for (const Primitive* primitive : offered_) {
    std::string description(primitive->description);
    if (primitive->name == "run") {
      description = describe_scripts(scripts_.library().primitives);
      if (method_.toolbox) description += " The tools written in Lua are tools.NAME{args}.";
      description += " Globals last from call to call.";
    }
    tools.push_back({std::string(primitive->name), description, arguments_schema(shown_parameters(*primitive))});
  }
  tools.push_back(abstain_tool());
  return tools;
}

std::string Explorer::guide() const {
  std::vector<const Primitive*> all = offered_;
  all.insert(all.end(), only_in_scripts_.begin(), only_in_scripts_.end());
  std::string text = "# Tools\n\nNumbers are SI. " + parameter_guide(all);
  if (!only_in_scripts_.empty()) text += "\n\nA script can call these:";
  for (const Primitive* primitive : only_in_scripts_) text += signature_of(*primitive);
  return text;
}

std::vector<std::string> Explorer::lua_tools_in(const Finding& finding) const {
  std::vector<std::string> names;
  if (!method_.toolbox) return names;
  for (const LuaTool& tool : method_.toolbox->tools()) {
    if (finding.tool == tool.name ||
        RE2::PartialMatch(finding.arguments["code"].text(), RE2(fmt::format(R"(\btools\.{}\b)", tool.name)))) {
      names.push_back(tool.name);
    }
  }
  return names;
}

Finding Explorer::summary() { return attempt(primitive_named("model_summary"), Datum::object()); }

Finding Explorer::attempt(const Primitive& primitive, const Datum& arguments) {
  Finding finding{.tool = std::string(primitive.name), .arguments = arguments};
  try {
    // Some LLMs fill every parameter, with an empty text for those that they do not mean.
    std::erase_if(*finding.arguments.members(), [](const Datum::Member& member) {
      return member.second.is_null() || member.second == Datum("") || member.second == Datum::list();
    });
    Datum given = finding.arguments;
    if (primitive.name == "run") given.set("session", "ask");
    finding.reply = call(view_, primitive, Arguments(primitive.parameters, given), Audience::kAgent, &scripts_);
    finding.text = text_of(finding.reply);
  } catch (const Refusal& refusal) {
    finding.text = fmt::format("Refused by the policy's {}: {}", refusal.rule(), refusal.what());
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::kCancelled || error.kind() == ErrorKind::kSystem) throw;
    finding.text = "Error: " + printable_lines(error.what());
  }
  return finding;
}

Finding Explorer::run_one(const llm::Call& call) {
  const auto failure = [&](const std::string& cause) {
    return Finding{.tool = call.name, .arguments = call.arguments, .text = "Error: " + cause};
  };
  if (!call.fault.empty()) return failure(call.fault);
  std::vector<std::string> names;
  for (const Primitive* primitive : offered_) {
    // With the prefix that they have over MCP, where an LLM may have learnt them.
    if (call.name == primitive->name || call.name == fmt::format("bim_{}", primitive->name)) {
      return attempt(*primitive, call.arguments);
    }
    names.emplace_back(primitive->name);
  }
  return failure(fmt::format("there is no tool {}. The tools are: {}.", in_quotes(call.name), join(names)));
}

std::vector<Finding> Explorer::run(std::span<const llm::Call> calls) {
  std::vector<std::vector<size_t>> queues(1);  // The first is the scripts'.
  for (size_t at = 0; at < calls.size(); ++at) {
    (calls[at].arguments.find("code") != nullptr ? queues.front() : queues.emplace_back()).push_back(at);
  }
  if (queues.front().empty()) queues.erase(queues.begin());
  std::vector<Finding> findings(calls.size());
  parallel_for(queues.size(), 1, [&](size_t queue, size_t) {
    for (const size_t at : queues[queue]) findings[at] = run_one(calls[at]);
  });
  return findings;
}

}  // namespace bimq::agent
