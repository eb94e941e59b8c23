#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/file.hpp"

namespace bimq {

// The open files of one model.
struct ModelFiles {
  struct Entry {
    std::shared_ptr<File> file;
    std::string path;
    std::string name;  // As citations give it.
  };

  // Each file counts once, however it is reached. Throws an input error past limits::kJoinedFiles.
  void add(std::shared_ptr<File> file, std::string path);
  // Once all are added: each gets its own name, with as many folders before it as tell it from the others.
  void name_entries();

  // Whether they are the same files, unchanged, beside the same others.
  [[nodiscard]] bool same_as(const ModelFiles& other) const;
  // Null if none was.
  [[nodiscard]] const Entry* written_since_opened() const;
  void wait_out_tick() const;
  [[nodiscard]] uint64_t bytes() const;
  // Of the one file, or of several files' hashes in sorted order. Reads them all.
  [[nodiscard]] std::string sha256() const;

  std::vector<Entry> entries;
  std::string key;                   // The same for all spellings of the names that would give the same answers.
  std::vector<std::string> remarks;  // What was not read, and why.
};

}  // namespace bimq
