#include "eval/learn/smith.hpp"

#include <algorithm>

#include "agent/mentions.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "query/offer.hpp"

namespace bimq::eval {
namespace {

constexpr char kCreate[] =
#include "embedded/create.md.inc"
    ;
constexpr char kRepair[] =
#include "embedded/repair.md.inc"
    ;
constexpr char kWriting[] =
#include "embedded/writing.md.inc"
    ;

constexpr size_t kTurns = 20;
constexpr size_t kTrialBytes = 1500;

constexpr auto kProposal = std::to_array<Parameter>({
    {.name = "name", .description = "In small letters and underscores", .required = true},
    {.name = "code", .description = "The whole file", .required = true},
    {.name = "example", .description = "Arguments to try it with, as a JSON object"},
});
constexpr auto kSkip = std::to_array<Parameter>({{.name = "reason", .description = "Why", .required = true}});

}  // namespace

Smith::Smith(const llm::Settings& settings, const ToolLibrary& library, std::vector<const PinnedModel*> models,
             std::vector<std::string> suspects, llm::Usage& usage)
    : library_(library),
      models_(std::move(models)),
      suspects_(std::move(suspects)),
      usage_(usage),
      explorer_(models_.front()->view(), {.augment = agent::Augment::kDocs, .toolbox = library.toolbox()}),
      dialogue_(settings,
                fmt::format("{}\n{}\n{}", suspects_.empty() ? &kCreate[0] : &kRepair[0], kWriting, explorer_.guide()),
                tools()) {}

std::vector<llm::Tool> Smith::tools() const {
  std::vector<llm::Tool> tools = explorer_.tools();
  std::erase_if(tools, [](const llm::Tool& tool) { return tool.name == "abstain"; });
  tools.push_back(
      {"propose", "Hands in the tool, which is then tried on several models.", arguments_schema(kProposal)});
  tools.push_back({"skip", "Ends with the library as it is.", arguments_schema(kSkip)});
  return tools;
}

Candidate Smith::try_out(const Datum& proposal) {
  Datum given = proposal;
  if (proposal["example"].members() != nullptr) given.set("example", to_json(proposal["example"]));
  const Arguments arguments(kProposal, given);
  const LuaTool tool{std::string(arguments.text("name")), fmt::format("{}\n", trim(arguments.text("code")))};
  if (!suspects_.empty()) {
    if (std::ranges::count(suspects_, tool.name) == 0) throw usage_error("repair one of these: {}", join(suspects_));
    blamed_ = tool.name;
  }
  for (const agent::Mention& mention : agent::find_mentions(tool.code)) {
    if (mention.kind == agent::Mention::Kind::kId && !models_.front()->view().with_id(mention.text).empty()) {
      throw usage_error("the tool holds {}, an id of this model", mention.text);
    }
  }
  const agent::Method method{.augment = agent::Augment::kTools, .toolbox = library_.toolbox_with(tool)};
  const llm::Call call{.name = tool.name,
                       .arguments = parse_json(arguments.has("example") ? arguments.text("example") : "{}")};
  if (call.arguments.members() == nullptr) throw usage_error("example must be a JSON object");
  Candidate candidate{tool, Datum::list()};
  for (const PinnedModel* model : models_) {
    agent::Explorer explorer(model->view(), method);
    const agent::Finding finding = explorer.run({&call, 1}).front();
    if (finding.failed() && model == models_.front()) throw usage_error("on this model: {}", finding.text);
    if (finding.failed())
      throw usage_error("on another model: {}\nThat model:\n{}", finding.text, explorer.summary().text);
    candidate.trials.push(Datum::object()
                              .set("model", model == models_.front() ? "the question's" : "another")
                              .set("result", utf8_prefix(finding.text, kTrialBytes)));
  }
  return candidate;
}

std::optional<Candidate> Smith::work(std::string message) {
  dialogue_.say(std::move(message));
  for (size_t turn = 0; turn < kTurns; ++turn) {
    const llm::Reply reply = dialogue_.next({});
    usage_ += reply.usage;
    if (reply.calls.empty()) return std::nullopt;
    std::optional<Candidate> candidate;
    std::vector<llm::Result> results;
    for (const llm::Call& call : reply.calls) {
      llm::Result& result = results.emplace_back(llm::Result{call.id, "Noted."});
      if (call.name == "propose" && call.fault.empty()) {
        try {
          candidate = try_out(call.arguments);
        } catch (const Error& error) {
          result = {call.id, fmt::format("Error: {}", error.what()), true};
        }
      } else if (call.name != "skip") {
        const agent::Finding finding = explorer_.run({&call, 1}).front();
        result = {call.id, finding.text, finding.failed()};
      }
    }
    dialogue_.answer(reply.calls, results);
    if (candidate) return candidate;
    if (std::ranges::count(reply.calls, "skip", &llm::Call::name) > 0) {
      blamed_.clear();
      break;
    }
  }
  return std::nullopt;
}

}  // namespace bimq::eval
