#include <filesystem>

#include "agent/replay.hpp"
#include "agent/transcript.hpp"
#include "base/text.hpp"
#include "cli/ask_command.hpp"
#include "cli/output.hpp"
#include "render/formats.hpp"

namespace bimq::cli {
namespace {

// Where it was, or else beside the transcript, as when both were sent on together.
std::string locate(const Datum& file, const std::string& transcript_path, std::string_view advice) {
  std::filesystem::path recorded = file["path"].text();
  if (!recorded.has_filename()) recorded = recorded.parent_path();
  for (const auto& path : {recorded, std::filesystem::path(transcript_path).parent_path() / recorded.filename()}) {
    if (stamp_of(path)) return path;
  }
  throw usage_error("the transcript's {} is not here; {}", in_quotes(recorded.string()), advice);
}

std::string text_of(const Datum& report) {
  std::string text = report["same_model"] == Datum(true) ? "The model is the same file as then.\n"
                                                         : "The model differs from the file that was asked.\n";
  if (report["same_policy"] == Datum(false)) text += "The policy differs from the one that was used.\n";
  if (report["same_version"] == Datum(false))
    text += "Another version of bimq made the transcript, and may have answered differently.\n";
  for (const Datum& exchange : *report["exchanges"].items()) {
    text += fmt::format("\n{}\n", printable(exchange["question"].text()));
    for (const Datum& call : *exchange["calls"].items()) {
      text += fmt::format("  {:9}  {}", call["status"].text(), call["call"].text());
      if (!call["error"].is_null()) {
        text += fmt::format(" ({})", printable(call["error"].text()));
      } else if (call["rows_then"] != call["rows_now"]) {
        text += fmt::format(" ({} row(s) then, {} now)", printable(plain_text(call["rows_then"])),
                            plain_text(call["rows_now"]));
      }
      text += '\n';
    }
    text += describe_grounding(*exchange["citations"].items(), *exchange["unsupported"].items());
  }
  return text + (report["holds"] == Datum(true) ? "\nAll evidence holds.\n" : "\nNot all evidence holds.\n");
}

}  // namespace

Status verify(const std::string& transcript_path, std::vector<std::string> model, const CommonOptions& options) {
  if (format_of(options) == "csv") throw usage_error("verify writes text or JSON");
  const Datum transcript = agent::read_transcript(transcript_path);
  if (model.empty()) {
    Datum::List recorded = {transcript["model"]};
    if (const Datum::List* more = transcript["model"]["joined_with"].items())
      recorded.insert(recorded.end(), more->begin(), more->end());
    for (const Datum& file : recorded)
      model.push_back(locate(file, transcript_path, "name the model after the transcript"));
  }
  CommonOptions given = options;
  if (given.policy.empty() && !transcript["policy"].is_null()) {
    given.policy = locate(transcript["policy"], transcript_path, "name the policy with -p");
  }
  protect_input(transcript_path, given);
  for (const std::string& path : model) protect_input(path, given);

  const Workspace workspace(read_policy(given.policy));
  Datum report = agent::replay(transcript, PinnedModel(workspace, model));
  report.set("same_policy",
             (given.policy.empty() ? "" : agent::hash_of_file(given.policy)) == transcript["policy"]["sha256"].text());
  write_text(format_of(options) == "json" ? render_json(report) : text_of(report), options);
  return report["holds"] == Datum(true) ? Status::kAnswered : Status::kCheckFailed;
}

}  // namespace bimq::cli
