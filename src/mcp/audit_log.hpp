#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "base/datum.hpp"
#include "base/file.hpp"

namespace bimq::mcp {

// A file of JSON lines. Any thread may call.
class AuditLog {
 public:
  // Refuses a file that holds anything but such a log, or is named as a model is.
  explicit AuditLog(std::string path);

  // Appends the entry's members after the time, or throws. A file that was moved away or deleted is begun anew.
  void record(const Datum& entry);

  [[nodiscard]] bool is_standard_output() const { return file_->is_standard_output(); }

 private:
  void open();

  std::string path_;
  std::mutex mutex_;
  std::unique_ptr<AppendedFile> file_;
  bool torn_ = false;  // The file may end in part of a line.
};

}  // namespace bimq::mcp
