#pragma once

#include <atomic>
#include <string>

namespace bimq {

// The file or empty folder that has this name is removed in the end, even if a signal such as Ctrl-C brings that.
class DraftName {
 public:
  // A name that is new, in the target's folder.
  static std::string beside(const std::string& target);

  explicit DraftName(std::string path);
  DraftName(const DraftName&) = delete;
  DraftName& operator=(const DraftName&) = delete;
  ~DraftName();

  [[nodiscard]] const char* path() const { return path_.c_str(); }

 private:
  std::string path_;
  std::atomic<const char*>* slot_ = nullptr;
};

}  // namespace bimq
