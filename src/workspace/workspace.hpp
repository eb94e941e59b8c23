#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "base/datum.hpp"
#include "policy/view.hpp"

namespace bimq {

// The models that a process has loaded. Any thread may call.
class Workspace {
 public:
  using Question = std::function<Datum(const View&)>;

  explicit Workspace(std::shared_ptr<const Policy> policy = nullptr) : policy_(std::move(policy)) {}

  // Answers from the file as it is now. A model reads its file lazily, so if the file changes meanwhile the answer is
  // thrown away, the file loaded again and the question asked again.
  Datum ask(const std::string& path, const Question& question);

 private:
  struct Loaded;

  std::shared_ptr<Loaded> current(const std::string& path);

  std::shared_ptr<const Policy> policy_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Loaded>> loaded_;
};

}  // namespace bimq
