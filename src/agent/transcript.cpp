#include "agent/transcript.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <filesystem>

#include "agent/stored_format.hpp"
#include "base/json.hpp"
#include "base/limits.hpp"
#include "base/sha256.hpp"
#include "base/version.hpp"
#include "policy/policy.hpp"

namespace bimq::agent {
namespace {

constexpr StoredFormat kFormat{.name = "bimq-transcript", .noun = "transcript", .writer = "bimq ask --transcript"};

// What a new export changes even where the building is the same.
void drop_places(Datum& value) {
  static const RE2 kKey("(?:.*_)?(?:line|ref)|source|time_stamp");
  static const RE2 kPlace(R"(#\d+|\S+\.\w+:\d+|\blines? \d+)");
  if (Datum::List* items = value.items()) {
    for (Datum& item : *items) drop_places(item);
  } else if (Datum::Members* members = value.members()) {
    std::erase_if(*members, [](const Datum::Member& member) { return RE2::FullMatch(member.first, kKey); });
    for (Datum::Member& member : *members) drop_places(member.second);
  } else if (value.string() != nullptr) {
    std::string text = *value.string();
    if (RE2::GlobalReplace(&text, kPlace, "#") > 0) value = std::move(text);
  }
}

std::string content_digest(const Datum& reply) {
  Datum content = Datum::List{reply["rows"], reply["total"], reply["summary"], reply["notes"]};
  drop_places(content);
  return "sha256:" + sha256(to_json(content));
}

Datum file_record(const std::string& path, const std::string& hash) {
  return Datum::object().set("path", std::filesystem::absolute(path).lexically_normal().string()).set("sha256", hash);
}

bool is_call(const Datum& record) {
  return record["tool"].string() != nullptr &&
         (record["error"].string() != nullptr ||
          (record["digest"].string() != nullptr && record["arguments"].members() != nullptr));
}

bool is_exchange(const Datum& exchange) {
  return exchange["question"].string() != nullptr && exchange["unsupported"].items() != nullptr &&
         exchange["calls"].items() != nullptr && std::ranges::all_of(*exchange["calls"].items(), is_call);
}

}  // namespace

std::string hash_of_file(const std::string& path) { return sha256(*File::open(path)); }

Datum record_of(const Finding& finding) {
  Datum record = Datum::object().set("tool", finding.tool).set("arguments", finding.arguments);
  if (finding.failed()) return std::move(record).set("error", finding.text);
  return std::move(record)
      .set("total", finding.reply["total"])
      .set("digest", finding.reply["digest"])
      .set("content", content_digest(finding.reply));
}

Datum start_transcript(const PinnedModel& model, const Provenance& provenance, const Method& method,
                       const Finding& summary) {
  Datum policy;
  if (const Policy* rules = model.view().policy()) {
    policy = file_record(provenance.policy_path, hash_of_file(provenance.policy_path)).set("name", rules->name);
  }
  Datum tools;
  if (method.toolbox) {
    tools = Datum::object();
    for (const LuaTool& tool : method.toolbox->tools()) tools.set(tool.name, tool.code);
  }
  Datum files = file_record(provenance.model_paths.at(0), model.sha256());
  Datum::List more;
  for (const std::string& path : std::span(provenance.model_paths).subspan(1)) {
    more.push_back(Datum::object().set("path", file_record(path, "")["path"]));
  }
  if (!more.empty()) files.set("joined_with", std::move(more));
  return kFormat.new_record()
      .set("bimq", version())
      .set("model", std::move(files))
      .set("policy", std::move(policy))
      .set("llm", provenance.llm)
      .set("mode", name_of(method.mode))
      .set("augment", name_of(method.augment))
      .set("tools", std::move(tools))
      .set("summary", record_of(summary))
      .set("exchanges", Datum::list());
}

void add_to_transcript(Datum& transcript, const Outcome& outcome) {
  Datum calls = Datum::list();
  for (const Finding& finding : outcome.findings) calls.push(record_of(finding));
  transcript.members()->back().second.push(to_datum(outcome).set("calls", std::move(calls)));
}

Datum read_transcript(const std::string& path) {
  Datum transcript = read_json(path, limits::kRecordBytes);
  kFormat.check(transcript, path);
  const Datum::List* exchanges = transcript["exchanges"].items();
  if (transcript["model"]["sha256"].text().empty() || !is_call(transcript["summary"]) || exchanges == nullptr ||
      !std::ranges::all_of(*exchanges, is_exchange)) {
    throw Error(ErrorKind::kInput,
                "the transcript is damaged: its model, summary, exchanges or calls are not as bimq writes them", path);
  }
  return transcript;
}

Method method_of(const Datum& transcript) {
  Method method{.mode = mode_named(transcript["mode"].text()), .augment = augment_named(transcript["augment"].text())};
  if (const Datum::Members* members = transcript["tools"].members()) {
    std::vector<LuaTool> tools;
    for (const auto& [name, code] : *members) tools.push_back({name, std::string(code.text())});
    method.toolbox = std::make_shared<Toolbox>(std::move(tools));
  }
  return method;
}

}  // namespace bimq::agent
