#pragma once

#include <memory>
#include <string>

#include "workspace/workspace.hpp"

namespace bimq {

// A model held as it was when opened, for work of many calls that must all be about the same files.
class PinnedModel {
 public:
  PinnedModel(const Workspace& workspace, const std::string& path) : PinnedModel(workspace, {&path, 1}) {}
  // Files and folders.
  PinnedModel(const Workspace& workspace, std::span<const std::string> paths);

  [[nodiscard]] const View& view() const { return view_; }
  // Throws an input error if a file has been written to: what was read since cannot be trusted.
  void check_unchanged() const;
  // Reads every file whole.
  [[nodiscard]] std::string sha256() const;

 private:
  ModelFiles files_;
  View view_;
};

// The same hash, without loading the model.
std::string sha256_of_model(const Workspace& workspace, const std::string& path);

}  // namespace bimq
