#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "eval/journal.hpp"
#include "query/script/toolbox.hpp"

namespace bimq::eval {

// In questions.
struct ToolUse {
  size_t offered = 0;
  size_t called = 0;
  size_t right = 0;
  size_t wrong = 0;
};

// From 0 to 100. The tool with the highest goes first.
double deletion_score(const ToolUse& use);

// A folder of learned tools, as docs/learn.md describes it. Every version that was released must stay readable.
class ToolLibrary {
 public:
  // Makes the folder if there is none. Tools that people put there take part.
  explicit ToolLibrary(const std::string& folder);

  [[nodiscard]] const std::shared_ptr<const Toolbox>& toolbox() const { return toolbox_; }
  // With this added, or in place of its namesake. Throws an input error if it is no tool.
  [[nodiscard]] std::shared_ptr<const Toolbox> toolbox_with(const LuaTool& candidate) const;
  [[nodiscard]] bool has(const std::string& name) const;
  [[nodiscard]] bool has_learned_from(const std::string& question) const { return questions_.contains(question); }
  // {name, offered, called, right, wrong, deletion_score} for each.
  [[nodiscard]] Datum::List describe() const;

  // A file that is replaced or removed goes to retired/.
  void keep(const LuaTool& tool);
  void retire(const std::string& name);
  // Gives those that went.
  std::vector<std::string> prune(size_t most);

  // Ends a question: {question, offered, called, result, ...}. The counts follow from these lessons alone.
  void record(Datum lesson);

 private:
  void count(const Datum& lesson);

  std::string folder_;
  Journal journal_;
  std::shared_ptr<const Toolbox> toolbox_;
  std::map<std::string, ToolUse> uses_;
  std::set<std::string> questions_;
  std::vector<std::string> changed_;  // Since the last lesson.
};

}  // namespace bimq::eval
