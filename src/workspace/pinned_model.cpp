#include "workspace/pinned_model.hpp"

#include "base/error.hpp"

namespace bimq {
namespace {

ModelFiles open_settled(const Workspace& workspace, std::span<const std::string> paths) {
  ModelFiles files = workspace.access().open_model_files(paths);
  files.wait_out_tick();
  return files;
}

}  // namespace

PinnedModel::PinnedModel(const Workspace& workspace, std::span<const std::string> paths)
    : files_(open_settled(workspace, paths)), view_(workspace.load(files_)) {}

void PinnedModel::check_unchanged() const {
  if (const ModelFiles::Entry* changed = files_.written_since_opened()) {
    throw Error(ErrorKind::kInput, "the file changed while it was in use; start again", changed->name);
  }
}

std::string PinnedModel::sha256() const {
  std::string hash = files_.sha256();
  check_unchanged();
  return hash;
}

std::string sha256_of_model(const Workspace& workspace, const std::string& path) {
  return workspace.access().open_model_files({&path, 1}).sha256();
}

}  // namespace bimq
