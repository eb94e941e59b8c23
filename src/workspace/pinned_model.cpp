#include "workspace/pinned_model.hpp"

#include "base/error.hpp"
#include "base/sha256.hpp"

namespace bimq {
namespace {

std::shared_ptr<File> open_settled(const Workspace& workspace, const std::string& path) {
  std::shared_ptr<File> file = workspace.access().open(path).file;
  file->wait_out_tick();
  return file;
}

}  // namespace

PinnedModel::PinnedModel(const Workspace& workspace, const std::string& path)
    : file_(open_settled(workspace, path)), view_(workspace.load(file_)) {}

void PinnedModel::check_unchanged() const {
  if (file_->written_since_opened()) {
    throw Error(ErrorKind::kInput, "the file changed while it was in use; start again", file_->name());
  }
}

std::string PinnedModel::sha256() const {
  std::string hash = bimq::sha256(*file_);
  check_unchanged();
  return hash;
}

}  // namespace bimq
