#pragma once

#include <string>
#include <vector>

#include "agent/outcome.hpp"
#include "eval/batch.hpp"
#include "eval/dataset.hpp"
#include "workspace/workspace.hpp"

namespace bimq::eval {

// One way of answering.
struct Cell {
  llm::Settings llm;
  agent::Method method;

  // anthropic:NAME/adaptive/builtin
  [[nodiscard]] std::string name() const;
};

struct Study {
  std::vector<Question> questions;
  std::vector<Cell> cells;  // With the same limits.
  std::string policy_path;
  std::string folder;
  bool retry_errors = false;
};

// Asks each cell each question that the folder has no answer to yet.
Tally run_study(const Study& study, const Workspace& workspace, const Pace& pace);

// What `ask --json` gives, with `status` and `calls`.
Datum answer_record(const agent::Outcome& outcome);

}  // namespace bimq::eval
