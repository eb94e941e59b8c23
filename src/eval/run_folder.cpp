#include "eval/run_folder.hpp"

#include <filesystem>

#include "agent/stored_format.hpp"
#include "base/json.hpp"
#include "base/limits.hpp"
#include "base/sha256.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "eval/journal.hpp"

namespace bimq::eval {
namespace {

constexpr agent::StoredFormat kFormat{.name = "bimq-eval-run", .noun = "run", .writer = "bimq eval run"};

RunFolder::Latest latest_in(const std::string& path) {
  RunFolder::Latest latest;
  for (Row& row : Journal::read(path)) {
    if (row.text({"id"}).empty() || row.text({"status"}).empty()) throw row.error("this line has no id or status");
    const RunFolder::Key key(row.text({"cell"}), row.text({"id"}));
    latest[key] = std::move(row.cells);
  }
  return latest;
}

void require_same(const Datum& then, const Datum& now, const std::string& path) {
  std::vector<std::string> differences;
  for (const auto& [name, value] : *now.members()) {
    if (then[name] == value) continue;
    const bool brief = value.items() == nullptr && value.members() == nullptr && !name.ends_with("sha256");
    differences.push_back(brief ? fmt::format("{} was {}", name, to_json(then[name])) : name);
  }
  if (differences.empty()) return;
  throw Error(ErrorKind::kUsage,
              fmt::format("this run was started with other settings ({}); repeat those in its run.json, or choose "
                          "another folder",
                          join(differences)),
              path);
}

}  // namespace

RunFolder::RunFolder(std::string path) : path_(std::move(path)) {
  const std::string file = path_ + "/run.json";
  if (!stamp_of(file)) throw Error(ErrorKind::kInput, "this is no run: it has no run.json", path_);
  manifest_ = read_json(file, limits::kRecordBytes);
  kFormat.check(manifest_, file);
  if (manifest_["settings"]["cells"].items() == nullptr)
    throw Error(ErrorKind::kInput, "the settings have no cells", file);
}

RunFolder RunFolder::start(const std::string& path, Datum settings, const std::vector<Question>& questions) {
  std::string lines;
  for (const Question& question : questions) lines += to_json(to_datum(question)) + '\n';
  settings.set("questions", questions.size()).set("questions_sha256", sha256(lines));
  if (stamp_of(path + "/run.json")) {
    RunFolder folder(path);
    require_same(folder.manifest_["settings"], settings, path);
    return folder;
  }
  make_folder(path);
  // Only a start that was cut short leaves the questions there on their own.
  for (const auto& entry : std::filesystem::directory_iterator(path)) {
    if (entry.path().extension() == ".part") continue;
    if (entry.path().filename() == "questions.jsonl" && read_text(entry.path(), limits::kRecordBytes) == lines)
      continue;
    throw Error(ErrorKind::kUsage, "this folder holds other files and no run; choose a new or empty one", path);
  }
  write_file(path + "/questions.jsonl", lines);
  const Datum manifest = kFormat.new_record().set("bimq", version()).set("settings", std::move(settings));
  write_file(path + "/run.json", to_json(manifest) + '\n');
  return RunFolder(path);
}

Datum::List RunFolder::questions() const {
  Datum::List questions;
  for (Row& row : read_rows(path_ + "/questions.jsonl")) questions.push_back(std::move(row.cells));
  return questions;
}

std::map<std::string, Datum> RunFolder::questions_by_id() const {
  std::map<std::string, Datum> by_id;
  for (const Datum& question : questions()) by_id[std::string(question["id"].text())] = question;
  return by_id;
}

RunFolder::Latest RunFolder::answers() const { return latest_in(answers_path()); }

RunFolder::Latest RunFolder::grades(const Latest& answers) const {
  Latest grades = latest_in(grades_path());
  std::erase_if(grades, [&](const auto& grade) {
    const auto answer = answers.find(grade.first);
    return answer == answers.end() || grade.second["answer_sha256"].text() != hash_of_answer(answer->second);
  });
  return grades;
}

std::string hash_of_answer(const Datum& answer) {
  return sha256(to_json(Datum::List{answer["status"], answer["answer"]}));
}

}  // namespace bimq::eval
