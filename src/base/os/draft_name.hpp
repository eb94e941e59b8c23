#pragma once

#include <string>

namespace bimq::os {

// The file or empty folder that has this name is removed in the end, even if a signal such as Ctrl-C brings that.
class DraftName {
 public:
  // A name that is new, in the target's folder.
  static std::string beside(const std::string& target);
  // For a process that ends without unwinding. Any thread that then turns to a draft waits for that end.
  static void remove_all();

  explicit DraftName(std::string path);
  DraftName(const DraftName&) = delete;
  DraftName& operator=(const DraftName&) = delete;
  ~DraftName();

  [[nodiscard]] const char* path() const { return path_.c_str(); }

 private:
  std::string path_;
  DraftName* next_ = nullptr;
};

// Hold one to create or rename a draft: a signal takes effect before or after, whichever thread gets it. Allocate
// nothing meanwhile, since the thread that waits may have been interrupted in the allocator.
class Uninterrupted {
 public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted();
};

}  // namespace bimq::os
