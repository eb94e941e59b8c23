#pragma once

#include <memory>
#include <string>

#include "workspace/workspace.hpp"

namespace bimq {

// A model held as it was when opened, for work of many calls that must all be about the same file.
class PinnedModel {
 public:
  PinnedModel(const Workspace& workspace, const std::string& path);

  [[nodiscard]] const View& view() const { return view_; }
  // Throws an input error if the file has been written to: what was read since cannot be trusted.
  void check_unchanged() const;
  // Reads the whole file.
  [[nodiscard]] std::string sha256() const;

 private:
  std::shared_ptr<File> file_;
  View view_;
};

}  // namespace bimq
