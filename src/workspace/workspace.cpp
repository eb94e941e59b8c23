#include "workspace/workspace.hpp"

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/lazy.hpp"
#include "sources/open.hpp"

namespace bimq {

struct Workspace::Loaded {
  std::shared_ptr<File> file;
  Lazy<View> view;
};

std::shared_ptr<Workspace::Loaded> Workspace::current(const std::string& path) {
  std::shared_ptr<File> file = File::open(path);
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<Loaded>& loaded = loaded_[path];
  if (!loaded || loaded->file->stamp() != file->stamp()) {
    loaded = std::make_shared<Loaded>();
    loaded->file = std::move(file);
  }
  return loaded;
}

Datum Workspace::ask(const std::string& path, const Question& question) {
  constexpr int kAttempts = 3;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    const std::shared_ptr<Loaded> loaded = current(path);
    try {
      Datum answer = question(loaded->view.get([&] { return View(open_model(loaded->file), policy_); }));
      if (!loaded->file->written_since_opened()) return answer;
    } catch (const Error&) {
      if (!loaded->file->written_since_opened()) throw;
    }
  }
  throw Error(ErrorKind::kInput, "the file keeps changing; ask again once it has been written", path);
}

}  // namespace bimq
