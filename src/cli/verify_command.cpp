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
  const std::filesystem::path recorded = file["path"].text();
  for (const auto& path : {recorded, std::filesystem::path(transcript_path).parent_path() / recorded.filename()}) {
    if (stamp_of(path)) return path;
  }
  throw usage_error("the transcript's {} is not here; {}", in_quotes(recorded.string()), advice);
}

std::string text_of(const Datum& report) {
  std::string text = report["same_model"] == Datum(true) ? "The model is the same file as then.\n"
                                                         : "The model differs from the file that was asked.\n";
  if (report["same_policy"] == Datum(false)) text += "The policy differs from the one that was used.\n";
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

Status verify(const std::string& transcript_path, const std::string& model, const CommonOptions& options) {
  if (format_of(options) == "csv") throw usage_error("verify writes text or JSON");
  const Datum transcript = agent::read_transcript(transcript_path);
  const std::string model_path =
      model.empty() ? locate(transcript["model"], transcript_path, "name the model after the transcript") : model;
  CommonOptions given = options;
  if (given.policy.empty() && !transcript["policy"].is_null()) {
    given.policy = locate(transcript["policy"], transcript_path, "name the policy with -p");
  }
  for (const std::string& input : {transcript_path, model_path}) protect_input(input, given);

  const Workspace workspace(read_policy(given.policy));
  Datum report = agent::replay(transcript, PinnedModel(workspace, model_path));
  report.set("same_policy",
             (given.policy.empty() ? "" : agent::hash_of_file(given.policy)) == transcript["policy"]["sha256"].text());
  write_text(format_of(options) == "json" ? render_json(report) : text_of(report), options);
  return report["holds"] == Datum(true) ? Status::kAnswered : Status::kCheckFailed;
}

}  // namespace bimq::cli
