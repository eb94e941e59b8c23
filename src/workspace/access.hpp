#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/file.hpp"

namespace bimq {

struct Policy;
class Roots;

// Which files may be opened, and by what names. What is out of bounds gives a Refusal with the rule allow_sources,
// which is the same whether or not there is such a file. Any thread may call.
class Access {
 public:
  struct Opened {
    std::shared_ptr<File> file;
    std::string key;  // The same for all spellings of a path that would give the same answers.
  };
  struct Listed {
    std::string name;  // As open() takes it.
    uint64_t bytes = 0;
  };
  struct Listing {
    std::vector<Listed> models;  // By name.
    bool complete = true;
  };

  // For a user's own command: any path that the policy, if there is one, allows.
  static Access for_command(const Policy* policy);
  // For a server's clients: only `models`, which are checked now. With none, the files that are named as models are,
  // under the policy's roots or else the working directory.
  static Access for_server(const Policy* policy, const std::vector<std::string>& models);

  [[nodiscard]] Opened open(const std::string& name) const;
  // Holds a size to the policy's max_bytes.
  void check_size(uint64_t bytes) const;

  // A server's models.
  [[nodiscard]] Listing list() const;
  // The name of a server's model, if it was given just one.
  [[nodiscard]] std::optional<std::string> only_model() const;

 private:
  struct Given {
    std::string name;
    std::string path;
  };

  [[nodiscard]] Opened open_path(const std::string& path) const;
  [[nodiscard]] Opened open_given(const std::string& name) const;
  [[nodiscard]] Opened open_found(const std::string& name) const;

  std::shared_ptr<const Roots> roots_;  // Null for anywhere.
  std::optional<uint64_t> max_bytes_;
  std::vector<Given> given_;
  bool browsing_ = false;  // Clients choose among the files under the roots.
};

}  // namespace bimq
