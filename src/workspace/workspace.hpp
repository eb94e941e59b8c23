#pragma once

#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <string>

#include "base/datum.hpp"
#include "policy/view.hpp"
#include "workspace/access.hpp"

namespace bimq {

// The models that a process has loaded. Any thread may call.
class Workspace {
 public:
  using Question = std::function<Datum(const View&)>;

  static constexpr uint64_t kDefaultBudget = 2'000'000'000;
  static constexpr size_t kMostModels = 64;  // Counted in files, since each is held open.

  // For a command.
  explicit Workspace(const std::shared_ptr<const Policy>& policy = nullptr);
  // Past `budget` bytes the models that have been idle longest are dropped. The one used last always stays.
  Workspace(std::shared_ptr<const Policy> policy, Access access, uint64_t budget = kDefaultBudget);

  // Null if there is none.
  [[nodiscard]] const Policy* policy() const { return policy_.get(); }
  [[nodiscard]] const Access& access() const { return access_; }

  // Answers from the file as it is now. A model reads its file lazily, so if the file changes meanwhile the answer is
  // thrown away, the file loaded again and the question asked again.
  // The names are of files and folders, which together are the model.
  Datum ask(std::span<const std::string> names, const Question& question);
  Datum ask(const std::string& name, const Question& question) { return ask({&name, 1}, question); }

  // A file from access().open() under the policy, neither kept nor watched.
  [[nodiscard]] View load(std::shared_ptr<const Bytes> file) const;
  [[nodiscard]] View load(const ModelFiles& files) const;
  // All at once, and with no rule of the policy applied but that on size.
  [[nodiscard]] std::vector<View::File> read(const ModelFiles& files) const;

  [[nodiscard]] size_t models_loaded() const;

 private:
  struct Loaded;
  class Use;
  using Shelf = std::list<std::shared_ptr<Loaded>>;

  void keep_to_budget();

  std::shared_ptr<const Policy> policy_;
  Access access_;
  uint64_t budget_;
  mutable std::mutex mutex_;
  Shelf loaded_;  // The one used last comes first.
};

}  // namespace bimq
