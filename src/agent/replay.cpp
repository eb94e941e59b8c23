#include "agent/replay.hpp"

#include <algorithm>

#include "agent/transcript.hpp"
#include "base/version.hpp"

namespace bimq::agent {
namespace {

Datum compare(const Datum& recorded, const Finding& finding) {
  const Datum now = record_of(finding);
  std::string_view status = "changed";
  if (finding.failed()) {
    status = "fails";
  } else if (now["content"] == recorded["content"]) {
    status = now["digest"] == recorded["digest"] ? "identical" : "holds";
  }
  return Datum::object()
      .set("status", status)
      .set("call", describe_call(finding.tool, finding.arguments))
      .set("rows_then", recorded["total"])
      .set("rows_now", now["total"])
      .set("error", now["error"]);
}

bool holds(const Datum& row) { return row["status"].text() == "identical" || row["status"].text() == "holds"; }

class Replay {
 public:
  Replay(const Datum& transcript, const View& view) : view_(view), explorer_(view, method_of(transcript)) {
    const Finding summary = explorer_.summary();
    evidence_.add(summary);
    if (transcript["summary"]["error"].is_null()) summary_ = compare(transcript["summary"], summary);
  }

  Datum check(const Datum& exchange) {
    for (Evidence* evidence : {&evidence_, &without_summary_}) evidence->add_question(exchange["question"].text());
    Datum::List calls;
    for (const Datum& recorded : *exchange["calls"].items()) run(recorded, calls);
    // A follow-up may rest on any earlier call.
    calls_hold_ = calls_hold_ && std::ranges::all_of(calls, holds);
    any_call_ = any_call_ || !calls.empty();

    const std::string_view text = exchange[exchange["abstained"] == Datum(true) ? "reason" : "answer"].text();
    const Grounding grounding = ground(text, evidence_, view_);
    // Nearly any edit changes the summary, so that counts only against an answer that rests on it.
    const bool rests_on_summary =
        !any_call_ || ground(text, without_summary_, view_).unsupported.size() > grounding.unsupported.size();
    const bool listed = !summary_.is_null() && rests_on_summary;
    if (listed) calls.insert(calls.begin(), summary_);
    // A line that the answer quotes is out of date in any revision, and the citations have the new one.
    Datum::List unsupported = grounding.unsupported;
    std::erase_if(unsupported, [&](const Datum& claim) {
      return claim["kind"].text() == "line" && std::ranges::count(*exchange["unsupported"].items(), claim) == 0;
    });
    return Datum::object()
        .set("question", exchange["question"])
        .set("holds", calls_hold_ && (!listed || holds(summary_)) && unsupported.empty())
        .set("calls", std::move(calls))
        .set("unsupported", std::move(unsupported))
        .set("citations", grounding.citations);
  }

 private:
  void run(const Datum& recorded, Datum::List& calls) {
    const llm::Call call{.name = std::string(recorded["tool"].text()), .arguments = recorded["arguments"]};
    // A call that failed was no evidence, but a script that failed may have set a global first.
    const bool failed = !recorded["error"].is_null();
    if (failed && (call.name != "run" || call.arguments.members() == nullptr ||
                   recorded["error"].text().starts_with("Error: not run"))) {
      return;
    }
    const Finding finding = explorer_.run({&call, 1}).front();
    for (Evidence* evidence : {&evidence_, &without_summary_}) evidence->add(finding);
    if (!failed && call.name != "docs") calls.push_back(compare(recorded, finding));
  }

  const View& view_;
  Explorer explorer_;
  Evidence evidence_;
  Evidence without_summary_;
  Datum summary_;
  bool calls_hold_ = true;
  bool any_call_ = false;
};

}  // namespace

Datum replay(const Datum& transcript, const PinnedModel& model) {
  Replay replay(transcript, model.view());
  Datum::List exchanges;
  for (const Datum& exchange : *transcript["exchanges"].items()) exchanges.push_back(replay.check(exchange));
  return Datum::object()
      .set("holds", std::ranges::all_of(exchanges, [](const Datum& one) { return one["holds"] == Datum(true); }))
      .set("same_model", model.sha256() == transcript["model"]["sha256"].text())
      .set("same_version", transcript["bimq"].text() == version())
      .set("exchanges", std::move(exchanges));
}

}  // namespace bimq::agent
