#include "eval/learn/lesson.hpp"

#include <array>

#include "agent/conversation.hpp"
#include "base/json.hpp"
#include "eval/grades.hpp"
#include "eval/judge.hpp"
#include "eval/learn/smith.hpp"
#include "eval/verdict.hpp"

namespace bimq::eval {
namespace {

constexpr char kReview[] =
#include "embedded/review.md.inc"
    ;

constexpr auto kReviewForm = std::to_array<Parameter>({
    {.name = "reason", .description = "Briefly; for improve, what to change", .required = true},
    {.name = "verdict", .description = "As defined", .required = true, .choices = "keep improve discard unclear"},
});

struct Attempt {
  Datum answer;
  Datum grade;
  std::vector<std::string> tools_used;
};

class Lesson {
 public:
  Lesson(const Course& course, ToolLibrary& library, const Question& question, std::vector<const PinnedModel*> models)
      : course_(course), library_(library), question_(question), models_(std::move(models)) {}

  Datum run() && {
    std::vector<std::string> offered;
    for (const LuaTool& tool : library_.toolbox()->tools()) offered.push_back(tool.name);
    const Attempt first = attempt(library_.toolbox());
    const bool right = is_correct(first.grade);
    const bool abstained = first.grade["status"].text() == "abstained";
    record_.set("id", question_.id)
        .set("question", lesson_key(question_))
        .set("offered", offered)
        .set("called", first.tools_used);
    record_.set("result", right ? "right" : "wrong");
    if (abstained) record_.set("result", "abstained");
    if (right || (!abstained && !first.tools_used.empty())) develop(first, right);
    return std::move(record_).set("usage", agent::to_datum(usage_));
  }

 private:
  Attempt attempt(std::shared_ptr<const Toolbox> toolbox) {
    agent::Method method = course_.pupil.method;
    method.toolbox = std::move(toolbox);
    const agent::Outcome outcome = agent::Conversation(*models_.front(), method, course_.pupil.llm).ask(question_.text);
    usage_ += outcome.usage;
    Attempt made{.answer = answer_record(outcome), .tools_used = outcome.lua_tools_used};
    made.grade = judge(course_.judge, to_datum(question_), made.answer);
    if (made.grade["status"].text() != "error") return made;
    throw Error(ErrorKind::kSystem, fmt::format("stopped at question {}, where the same command goes on: {}{}",
                                                question_.id, outcome.error, made.grade["error"].text()));
  }

  [[nodiscard]] Datum material_of(const Attempt& made) const {
    Datum library = Datum::object();
    for (const LuaTool& tool : library_.toolbox()->tools()) library.set(tool.name, tool.code);
    return Datum::object()
        .set("question", question_.text)
        .set("calls", made.answer["calls"])
        .set("answer", made.answer["answer"])
        .set("tools_used", made.tools_used)
        .set("library", std::move(library));
  }

  // A tool with which the question is answered wrongly is not kept, whatever a reviewer would say.
  Datum assess(const Candidate& candidate) {
    const Attempt again = attempt(library_.toolbox_with(candidate.tool));
    if (!is_correct(again.grade)) {
      return Datum::object().set("verdict", "discard").set("reason", "With it the question was not answered rightly.");
    }
    const Datum material = material_of(again)
                               .set("candidate_name", candidate.tool.name)
                               .set("candidate", candidate.tool.code)
                               .set("trials", candidate.trials);
    return ask_for_verdict(course_.pupil.llm, kReview, material, "review", kReviewForm, usage_);
  }

  void develop(const Attempt& first, bool right) {
    Smith smith(course_.pupil.llm, library_, models_, right ? std::vector<std::string>() : first.tools_used, usage_);
    Datum material = material_of(first);
    if (!right) material.set("reference", question_.reference).set("judge", first.grade["justification"]);
    std::optional<Candidate> candidate = smith.work(to_json(material));
    Datum review = candidate ? assess(*candidate) : Datum();
    if (review["verdict"].text() == "improve") {
      candidate = smith.work(fmt::format("Improve it, and propose it again. The review: {}", review["reason"].text()));
      if (candidate) review = assess(*candidate);
    }
    record_.set("review", review);
    const std::string_view verdict = review["verdict"].text();
    if (candidate) {
      const bool is_new = !library_.has(candidate->tool.name);
      record_.set("tool", candidate->tool.name).set("action", "discarded");
      if (verdict == "keep" || (verdict == "unclear" && is_new)) {
        library_.keep(candidate->tool);
        record_.set("action", is_new ? "created" : "extended");
        if (!right) record_.set("action", "repaired");
        return;
      }
    }
    if (smith.blamed().empty()) return;
    library_.retire(smith.blamed());
    record_.set("tool", smith.blamed()).set("action", "retired");
  }

  const Course& course_;
  ToolLibrary& library_;
  const Question& question_;
  std::vector<const PinnedModel*> models_;
  llm::Usage usage_;
  Datum record_ = Datum::object();
};

}  // namespace

std::string lesson_key(const Question& question) {
  return fmt::format("{}/{}: {}", question.project, question.model, question.text);
}

Datum take_lesson(const Course& course, ToolLibrary& library, const Question& question,
                  std::vector<const PinnedModel*> models) {
  return Lesson(course, library, question, std::move(models)).run();
}

}  // namespace bimq::eval
