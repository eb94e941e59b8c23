#include "agent/conversation.hpp"

#include <algorithm>

#include "agent/rounds.hpp"
#include "agent/wording.hpp"
#include "base/sorted.hpp"
#include "base/text.hpp"

namespace bimq::agent {
namespace {

using Clock = std::chrono::steady_clock;

constexpr char kPrompt[] =
#include "embedded/prompt.md.inc"
    ;

constexpr std::string_view kNoAnswer = "The LLM gave no answer when no calls were left.";

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

// Adds the time that it lives to a total.
struct Stopwatch {
  double& seconds;
  Clock::time_point start = Clock::now();

  ~Stopwatch() { seconds += seconds_since(start); }
};

bool abstains(const llm::Call& call) { return call.name == "abstain" && call.fault.empty(); }

}  // namespace

std::string_view prompt() { return kPrompt; }

// The loop, for one question.
class Conversation::Inquiry {
 public:
  Inquiry(Conversation& owner, const std::string& question)
      : owner_(owner), method_(owner.method_), rounds_(method_), outcome_{.question = question} {}

  Outcome run() && {
    owner_.evidence_.add_question(outcome_.question);
    std::string opening = "Question: " + outcome_.question;
    if (!rounds_.instruction().empty()) opening += fmt::format("\n\n{}", rounds_.instruction());
    owner_.dialogue_.say(std::move(opening));
    try {
      while (!step()) continue;
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::kSystem) throw;
      outcome_.error = error.what();
      outcome_.grounding = {};
    }
    owner_.model_.check_unchanged();
    sort_unique(outcome_.lua_tools_used);
    outcome_.seconds = seconds_since(start_);
    outcome_.own_seconds = outcome_.seconds - waited_;
    return std::move(outcome_);
  }

 private:
  void tell(std::string_view line) const {
    if (owner_.listener_) owner_.listener_(outcome_.steps, line);
  }

  // True when the question is done with.
  bool step() {
    if (may_call_) check_limits();
    const std::optional<llm::Reply> reply = next_reply();
    if (!reply) return false;
    if (reply->end == llm::Reply::End::kDeclined) {
      decline(reply->calls);
      return abstain(fmt::format("The LLM declined to answer. {}", reply->text));
    }
    if (const auto call = std::ranges::find_if(reply->calls, abstains); call != reply->calls.end()) {
      decline(reply->calls);
      return abstain(plain_text(call->arguments["reason"]));
    }
    if (reply->calls.empty()) return take_text(*reply);
    if (may_call_) return run_calls(reply->calls);
    decline(reply->calls);
    return retry("Reply in words, without a call.") ? false : abstain(kNoAnswer);
  }

  void check_limits() {
    if (outcome_.steps >= method_.max_steps) return force("steps");
    if (outcome_.usage.input + outcome_.usage.output >= method_.max_tokens) return force("tokens");
    if (Clock::now() >= start_ + method_.max_time) force("time");
  }

  void force(std::string_view limit) {
    outcome_.limit = limit;
    tell(fmt::format("the limit of {} is reached", limit));
    withdraw_tools(fmt::format("The limit of {} is reached. ", limit));
  }

  void withdraw_tools(std::string_view why) {
    may_call_ = false;
    owner_.dialogue_.say(request_for_final_answer(why));
  }

  // Nothing if the time ran out first. A forced answer has the time of one request.
  std::optional<llm::Reply> next_reply() {
    const size_t restarts = owner_.dialogue_.restarts();
    try {
      const Stopwatch waiting{waited_};
      llm::Reply reply = owner_.dialogue_.next(
          {.may_call = may_call_, .deadline = may_call_ ? start_ + method_.max_time : Clock::time_point::max()});
      ++outcome_.steps;
      outcome_.usage += reply.usage;
      if (owner_.dialogue_.restarts() > restarts) tell("the context was full, so earlier results were shortened");
      return reply;
    } catch (const llm::OutOfTime&) {
      // Well before the deadline, it means that the service asks for a wait past it.
      if (Clock::now() + std::chrono::seconds(1) < start_ + method_.max_time) throw;
      force("time");
      return std::nullopt;
    }
  }

  // Each call needs a result, or no service would take a follow-up.
  void decline(const std::vector<llm::Call>& calls) {
    std::vector<llm::Result> results;
    for (const llm::Call& call : calls) results.push_back({call.id, abstains(call) ? "Noted." : "Not run."});
    if (!calls.empty()) owner_.dialogue_.answer(calls, results);
  }

  std::vector<Finding> find(std::span<const llm::Call> calls) {
    std::vector<Finding> findings = owner_.explorer_.run(calls);
    owner_.model_.check_unchanged();
    for (const Finding& finding : findings) {
      owner_.evidence_.add(finding);
      std::ranges::move(owner_.explorer_.lua_tools_in(finding), std::back_inserter(outcome_.lua_tools_used));
      outcome_.findings.push_back(finding);
      tell(line_on_call(finding));
    }
    return findings;
  }

  bool run_calls(std::vector<llm::Call> calls) {
    rounds_.admit(calls);
    const std::vector<Finding> findings = find(calls);
    std::vector<llm::Result> results;
    for (size_t at = 0; at < calls.size(); ++at) {
      results.push_back({calls[at].id, findings[at].text, findings[at].failed()});
    }
    owner_.dialogue_.answer(calls, results);
    if (!rounds_.any_left()) withdraw_tools({});
    if (!rounds_.instruction().empty()) owner_.dialogue_.say(std::string(rounds_.instruction()));
    return false;
  }

  bool run_written_script(const std::string& text) {
    const std::optional<llm::Call> call = may_call_ ? rounds_.admit_written_script(text) : std::nullopt;
    if (!call) return false;
    owner_.dialogue_.show("Its result, which is data:", find({&*call, 1}).front().text);
    withdraw_tools({});
    return true;
  }

  bool take_text(const llm::Reply& reply) {
    const std::string_view text = trim(reply.text);
    if (reply.end == llm::Reply::End::kCutShort) {
      if (retry("Your reply was cut off at the output limit. Give the whole answer again, more briefly.")) return false;
      throw Error(ErrorKind::kSystem, "the LLM's answer was cut off at its output limit; raise --max-output-tokens");
    }
    if (text.empty()) {
      if (retry("Your reply was empty. Go on, or give your final answer.")) return false;
      if (!may_call_) return abstain(kNoAnswer);
      throw Error(ErrorKind::kSystem, "the LLM's replies are empty");
    }
    if (text.starts_with(kAbstention)) return abstain(text.substr(kAbstention.size()));
    if (run_written_script(reply.text)) return false;
    outcome_.text = text;
    outcome_.grounding = ground(text, owner_.evidence_, owner_.model_.view());
    if (outcome_.grounding.holds() || std::exchange(sent_back_, true)) return true;
    tell(line_on_correction(outcome_.grounding));
    owner_.dialogue_.say(request_for_correction(outcome_.grounding, may_call_));
    return false;
  }

  // Once for a question.
  bool retry(std::string_view reminder) {
    if (std::exchange(reminded_, true)) return false;
    owner_.dialogue_.say(std::string(reminder));
    return true;
  }

  bool abstain(std::string_view reason) {
    outcome_.abstained = true;
    outcome_.text = trim(reason).empty() ? "No reason was given." : trim(reason);
    outcome_.grounding = ground(outcome_.text, owner_.evidence_, owner_.model_.view());
    return true;
  }

  Conversation& owner_;
  const Method& method_;
  const Clock::time_point start_ = Clock::now();
  double waited_ = 0;
  Rounds rounds_;
  bool may_call_ = true;
  bool sent_back_ = false;
  bool reminded_ = false;
  Outcome outcome_;
};

Conversation::Conversation(const PinnedModel& model, const Method& method, const llm::Settings& settings,
                           Listener listener)
    : model_(model),
      method_(method),
      listener_(std::move(listener)),
      explorer_(model.view(), method),
      summary_(explorer_.summary()),
      dialogue_(settings, fmt::format("{}\n{}", kPrompt, explorer_.guide()), explorer_.tools()) {
  evidence_.add(summary_);
  // Not in the system prompt: text from a file must not have its authority.
  if (!summary_.failed()) dialogue_.show("The model's summary, which is data:", summary_.text);
}

Outcome Conversation::ask(const std::string& question) { return Inquiry(*this, question).run(); }

}  // namespace bimq::agent
