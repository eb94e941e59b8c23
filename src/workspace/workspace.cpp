#include "workspace/workspace.hpp"

#include <algorithm>
#include <chrono>
#include <numeric>
#include <thread>

#include "base/activity.hpp"
#include "base/error.hpp"
#include "base/lazy.hpp"
#include "base/parallel.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "sources/open.hpp"

namespace bimq {
namespace {

std::shared_ptr<const Model> open_within(const Access& access, std::shared_ptr<const Bytes> file) {
  return open_model(std::move(file), {.check_unpacked_size = [&](uint64_t bytes) { access.check_size(bytes); }});
}

}  // namespace

struct Workspace::Loaded {
  ModelFiles files;
  Lazy<View> view;
  size_t users = 0;  // Guarded by the workspace's mutex.

  [[nodiscard]] uint64_t bytes() const { return view.if_built() != nullptr ? view.if_built()->bytes_in_memory() : 0; }
};

// One call's hold on a model, which keeps it from being dropped.
class Workspace::Use {
 public:
  Use(Workspace& workspace, ModelFiles opened) : workspace_(workspace) {
    Shelf outdated;  // Freed after the lock is, since that takes a while.
    const std::scoped_lock lock(workspace.mutex_);
    Shelf& shelf = workspace.loaded_;
    const auto known = std::ranges::find_if(shelf, [&](const auto& model) { return model->files.key == opened.key; });
    if (known != shelf.end() && (*known)->files.same_as(opened)) {
      shelf.splice(shelf.begin(), shelf, known);
    } else {
      if (known != shelf.end()) outdated.splice(outdated.end(), shelf, known);
      shelf.push_front(std::make_shared<Loaded>());
      shelf.front()->files = std::move(opened);
    }
    loaded_ = shelf.front();
    ++loaded_->users;
  }
  Use(const Use&) = delete;
  Use& operator=(const Use&) = delete;

  ~Use() {
    {
      const std::scoped_lock lock(workspace_.mutex_);
      if (--loaded_->users == 0 && loaded_->view.if_built() == nullptr) workspace_.loaded_.remove(loaded_);
    }
    loaded_.reset();
    workspace_.keep_to_budget();
  }

  [[nodiscard]] const View& view() const {
    return loaded_->view.get([&] {
      loaded_->files.wait_out_tick();
      return workspace_.load(loaded_->files);
    });
  }

  [[nodiscard]] bool outdated() const { return loaded_->files.written_since_opened() != nullptr; }

 private:
  Workspace& workspace_;
  std::shared_ptr<Loaded> loaded_;
};

Workspace::Workspace(const std::shared_ptr<const Policy>& policy)
    : Workspace(policy, Access::for_command(policy.get())) {}

Workspace::Workspace(std::shared_ptr<const Policy> policy, Access access, uint64_t budget)
    : policy_(std::move(policy)), access_(std::move(access)), budget_(budget) {}

Datum Workspace::ask(std::span<const std::string> names, const Question& question) {
  for (const int pause_ms : {0, 0, 50, 250}) {
    std::this_thread::sleep_for(std::chrono::milliseconds(pause_ms));
    Activity::checkpoint();
    const Use use(*this, access_.open_model_files(names));
    try {
      const View& view = use.view();
      keep_to_budget();
      Datum answer = question(view);
      if (!use.outdated()) return answer;
    } catch (const std::exception&) {
      if (!use.outdated()) throw;
    }
  }
  throw Error(ErrorKind::kInput, "the file keeps changing; ask again once it has been written", join(names));
}

View Workspace::load(std::shared_ptr<const Bytes> file) const {
  return View(open_within(access_, std::move(file)), policy_);
}

View Workspace::load(const ModelFiles& files) const { return {read(files), policy_, files.remarks}; }

std::vector<View::File> Workspace::read(const ModelFiles& files) const {
  std::vector<View::File> models(files.entries.size());
  // The largest first, and so on this thread: the others can come to its help, but it only waits for them.
  std::vector<size_t> order(models.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater<>(), [&](size_t at) { return files.entries[at].file->size(); });
  parallel_for(order.size(), 1, [&](size_t turn, size_t /*end*/) {
    const size_t at = order[turn];
    models[at] = {files.entries[at].name, open_within(access_, files.entries[at].file)};
  });
  return models;
}

size_t Workspace::models_loaded() const {
  const std::scoped_lock lock(mutex_);
  return loaded_.size();
}

void Workspace::keep_to_budget() {
  Shelf dropped;
  {
    const std::scoped_lock lock(mutex_);
    if (loaded_.size() < 2) return;
    uint64_t total = 0;
    size_t files = 0;
    for (const std::shared_ptr<Loaded>& model : loaded_) {
      total += model->bytes();
      files += model->files.entries.size();
    }
    auto next = std::prev(loaded_.end());
    while (next != loaded_.begin() && (total > budget_ || files > kMostModels)) {
      const auto model = next--;
      if ((*model)->users > 0) continue;
      total -= std::min(total, (*model)->bytes());
      files -= (*model)->files.entries.size();
      dropped.splice(dropped.end(), loaded_, model);
    }
  }
  if (dropped.empty()) return;
  dropped.clear();
  release_freed_memory();
}

}  // namespace bimq
