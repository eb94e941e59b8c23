#pragma once

#include <map>
#include <string>
#include <string_view>

#include "query/answer.hpp"

namespace bimq {

// Takes the names of a view's files out of what is hashed. One of several is known by its position instead.
class FileNames {
 public:
  FileNames() = default;
  explicit FileNames(const View& view);

  void blank(Datum& value) const;
  [[nodiscard]] std::string blanked_in_prose(std::string_view text) const;

 private:
  void blank_one_of_several(Datum& value) const;

  std::string_view whole_;
  std::map<std::string_view, size_t> positions_;  // Empty for one file.
};

// "sha256:..." over all of an answer's rows, its summary, notes and policy, but not the names of its files.
std::string digest_of(std::string_view query, const Answer& answer, const Datum& policy, const FileNames& names);

}  // namespace bimq
