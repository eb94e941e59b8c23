#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "workspace/model_files.hpp"

namespace bimq {

struct Policy;
class Roots;

// Whether a file with a model's ending is one. An ending that other files have too leaves that to the content; with any
// other the file is a model, even if it is too damaged to look like one.
bool counts_as_model(const File& file);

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
  // under the policy's roots or else the working directory. Each is a file or a folder; `as_one` makes one model of
  // all.
  static Access for_server(const Policy* policy, const std::vector<std::string>& models, bool as_one = false);

  // One file.
  [[nodiscard]] Opened open(const std::string& name) const;
  // Files and folders, which together are one model. A folder gives the models that are directly in it.
  [[nodiscard]] ModelFiles open_model_files(std::span<const std::string> names) const;
  // A server's .ids file: under its roots or, if it was given its models, in a folder among them.
  [[nodiscard]] std::shared_ptr<File> open_rules(const std::string& name) const;
  // Its real path, if it is a folder and within the roots.
  [[nodiscard]] std::optional<std::string> folder_at(const std::string& path) const;
  // Holds a size to the policy's max_bytes.
  void check_size(uint64_t bytes) const;

  // A server's models.
  [[nodiscard]] Listing list() const;
  // The name of a server's model, if it was given just one.
  [[nodiscard]] std::optional<std::string> only_model() const;

 private:
  struct Given {
    std::string name;
    std::vector<std::string> paths;
  };

  static void check_name(const std::string& name);
  [[nodiscard]] const Given& given_as(const std::string& name) const;
  [[nodiscard]] Opened open_path(const std::string& path) const;
  [[nodiscard]] Opened open_found(const std::string& name) const;

  // Gives the number of models in it.
  size_t add_folder(const std::string& folder, ModelFiles& model) const;
  bool add_found_folder(const std::string& name, ModelFiles& model) const;
  void add_path(const std::string& path, ModelFiles& model) const;
  void add_file(Opened opened, const std::string& path, ModelFiles& model) const;

  std::shared_ptr<const Roots> roots_;  // Null for anywhere.
  std::optional<uint64_t> max_bytes_;
  std::vector<Given> given_;
  bool serving_ = false;
  bool browsing_ = false;  // Clients choose among the files under the roots.
};

}  // namespace bimq
