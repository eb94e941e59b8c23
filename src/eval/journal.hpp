#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "base/file.hpp"
#include "eval/sheet.hpp"

namespace bimq::eval {

// JSON Lines that only grow, and survive a kill. It has one writing process, in which any thread may append.
class Journal {
 public:
  // Throws a usage error if another process has it.
  explicit Journal(const std::string& path);

  // It is on the disk when this returns.
  void append(const Datum& record);

  // Without a last line that a kill cut short. None if there is no file.
  static std::vector<Row> read(const std::string& path);

 private:
  std::mutex mutex_;
  AppendedFile file_;
};

}  // namespace bimq::eval
