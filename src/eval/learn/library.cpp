#include "eval/learn/library.hpp"

#include <algorithm>
#include <filesystem>

#include "agent/stored_format.hpp"
#include "agent/tool_folder.hpp"
#include "base/numbers.hpp"
#include "eval/grades.hpp"

namespace bimq::eval {
namespace {

constexpr agent::StoredFormat kFormat{.name = "bimq-lesson", .noun = "lesson", .writer = "bimq learn"};

std::string journal_in(const std::string& folder) {
  make_folder(folder);
  return folder + "/lessons.jsonl";
}

std::vector<std::string> texts_of(const Datum& list) {
  std::vector<std::string> texts;
  if (list.items() != nullptr) std::ranges::transform(*list.items(), std::back_inserter(texts), plain_text);
  return texts;
}

}  // namespace

double deletion_score(const ToolUse& use) {
  constexpr size_t kGraceQuestions = 8;
  if (use.offered < kGraceQuestions) return 0;
  const auto share = [](size_t part, size_t whole) { return static_cast<double>(part) / static_cast<double>(whole); };
  if (use.called == 0) return 100 - share(1, use.offered);
  return std::min(100.0, (50 * (1 - share(use.called, use.offered))) + (25 * (1 - share(use.right, use.called))) +
                             (25 * share(use.wrong, use.called)));
}

ToolLibrary::ToolLibrary(const std::string& folder)
    : folder_(folder), journal_(journal_in(folder)), toolbox_(agent::read_toolbox(folder)) {
  for (const Row& row : Journal::read(journal_in(folder))) {
    kFormat.check(row.cells, row.place);
    count(row.cells);
  }
}

std::shared_ptr<const Toolbox> ToolLibrary::toolbox_with(const LuaTool& candidate) const {
  std::vector<LuaTool> tools = {candidate};
  std::ranges::copy_if(toolbox_->tools(), std::back_inserter(tools),
                       [&](const LuaTool& tool) { return tool.name != candidate.name; });
  return std::make_shared<Toolbox>(std::move(tools));
}

bool ToolLibrary::has(const std::string& name) const {
  return std::ranges::count(toolbox_->tools(), name, &LuaTool::name) > 0;
}

Datum::List ToolLibrary::describe() const {
  Datum::List rows;
  for (const LuaTool& tool : toolbox_->tools()) {
    const ToolUse use = uses_.contains(tool.name) ? uses_.at(tool.name) : ToolUse();
    rows.push_back(Datum::object()
                       .set("name", tool.name)
                       .set("offered", use.offered)
                       .set("called", use.called)
                       .set("right", use.right)
                       .set("wrong", use.wrong)
                       .set("deletion_score", round_significant(deletion_score(use), 6)));
  }
  return rows;
}

void ToolLibrary::keep(const LuaTool& tool) {
  if (has(tool.name)) retire(tool.name);
  write_file(fmt::format("{}/{}.lua", folder_, tool.name), tool.code);
  changed_.push_back(tool.name);
  toolbox_ = agent::read_toolbox(folder_);
}

void ToolLibrary::retire(const std::string& name) {
  make_folder(folder_ + "/retired");
  const auto place = [&](int version) { return fmt::format("{}/retired/{}.{}.lua", folder_, name, version); };
  int version = 1;
  while (stamp_of(place(version))) ++version;
  std::filesystem::rename(fmt::format("{}/{}.lua", folder_, name), place(version));
  toolbox_ = agent::read_toolbox(folder_);
}

std::vector<std::string> ToolLibrary::prune(size_t most) {
  std::vector<std::string> pruned;
  while (toolbox_->tools().size() > most) {
    const auto score = [&](const LuaTool& tool) { return deletion_score(uses_[tool.name]); };
    pruned.push_back(std::ranges::max_element(toolbox_->tools(), {}, score)->name);
    retire(pruned.back());
  }
  return pruned;
}

void ToolLibrary::count(const Datum& lesson) {
  questions_.emplace(lesson["question"].text());
  for (const std::string& name : texts_of(lesson["offered"])) ++uses_[name].offered;
  for (const std::string& name : texts_of(lesson["called"])) {
    ToolUse& use = uses_[name];
    ++use.called;
    if (lesson["result"].text() == "right") ++use.right;
    if (lesson["result"].text() == "wrong") ++use.wrong;
  }
  // New code starts with a clean record.
  for (const std::string& name : texts_of(lesson["written"])) uses_.erase(name);
}

void ToolLibrary::record(Datum lesson) {
  Datum line = kFormat.new_record();
  merge_into(line, lesson.set("written", std::exchange(changed_, {})));
  journal_.append(line);
  count(line);
}

}  // namespace bimq::eval
