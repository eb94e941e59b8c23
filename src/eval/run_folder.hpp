#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "eval/dataset.hpp"

namespace bimq::eval {

// A run on disk, as docs/eval.md describes it. Every version that was released must stay readable.
class RunFolder {
 public:
  using Key = std::pair<std::string, std::string>;  // A cell and a question's id.
  using Latest = std::map<Key, Datum>;

  // One that exists.
  explicit RunFolder(std::string path);
  // Makes it, or throws a usage error if it was made with other settings or questions. `settings` has `cells`, a list
  // of objects with a `name`.
  static RunFolder start(const std::string& path, Datum settings, const std::vector<Question>& questions);

  [[nodiscard]] const Datum& manifest() const { return manifest_; }
  [[nodiscard]] const Datum::List& cells() const { return *manifest_["settings"]["cells"].items(); }
  [[nodiscard]] Datum::List questions() const;
  [[nodiscard]] std::map<std::string, Datum> questions_by_id() const;

  [[nodiscard]] std::string answers_path() const { return path_ + "/answers.jsonl"; }
  [[nodiscard]] std::string grades_path() const { return path_ + "/grades.jsonl"; }
  // A later line replaces an earlier one.
  [[nodiscard]] Latest answers() const;
  // Only those of the answers as they are now.
  [[nodiscard]] Latest grades(const Latest& answers) const;

 private:
  std::string path_;
  Datum manifest_;
};

// Ties a grade to the answer that it is of.
std::string hash_of_answer(const Datum& answer);

}  // namespace bimq::eval
