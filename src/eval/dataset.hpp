#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/datum.hpp"

namespace bimq::eval {

struct Question {
  std::string id;
  std::string text;
  std::string reference;
  std::string category;
  std::string project;
  std::string split;
  std::string model;       // As the dataset names it.
  std::string model_path;  // Where it is, or else where it should be. Empty if none is named.
};

// An empty list chooses all.
struct Choice {
  std::vector<std::string> splits;
  std::vector<std::string> projects;
  std::vector<std::string> categories;
  std::vector<std::string> ids;
  size_t sample = 0;
  uint64_t seed = 1;
  std::string model;  // For the questions that name none.

  [[nodiscard]] bool any() const {
    return sample > 0 || !(splits.empty() && projects.empty() && categories.empty() && ids.empty());
  }
};

// From ifc-bench's folder, or a file of questions.
std::vector<Question> read_dataset(const std::string& path, const std::string& default_model);

// In the dataset's order. Throws a usage error for a value that no question has, or if none is left.
std::vector<Question> choose(std::vector<Question> questions, const Choice& choice);

// Throws an input error that lists each model that is missing.
void require_models(const std::vector<Question>& questions);

// {id, question, reference, category, project, model}
Datum to_datum(const Question& question);

}  // namespace bimq::eval
