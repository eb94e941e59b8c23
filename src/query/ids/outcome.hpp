#pragma once

#include <string>
#include <vector>

#include "query/ids/judge.hpp"

namespace bimq::ids {

// From the best to the worst. A specification is skipped if it is optional and nothing applies.
enum class Status : uint8_t { kSkipped, kPass, kNotCheckable, kFail };

// How a model fares against one specification. The view and the specification have to outlive it.
struct Outcome {
  Outcome(const View& view, const Specification& specification);

  struct Requirement {
    Judge judge;  // None if it cannot be checked.
    Status status = Status::kPass;
    std::string reason;
    size_t passed = 0;
    size_t failed = 0;
    size_t passed_unfilled = 0;   // Of those that passed, how many only on a placeholder.
    uint32_t first_unfilled = 0;  // The first such subject.
  };

  // A subject that is prohibited fails kWhole; where one is required and there is none, both are kWhole.
  struct Failure {
    uint32_t subject;
    uint32_t requirement;
  };
  static constexpr uint32_t kWhole = UINT32_MAX;

  Status status = Status::kPass;
  std::string reason;
  std::vector<Subject> subjects;
  std::vector<Requirement> requirements;
  std::vector<Failure> failures;  // By subject.
  size_t passed = 0;              // Subjects known to meet every requirement.
  size_t failed = 0;
  size_t passed_unfilled = 0;  // Of those that passed, how many met a requirement only on a placeholder.
  FlawTally flaws;             // Of the values that were judged.

 private:
  void judge_subjects(const Specification& specification);
  void count_unfilled(std::span<const std::vector<Failure>> pieces);
  // `gap` says why there may be more to judge than was seen; it is empty if there is not.
  void conclude(const Specification& specification, const std::string& gap);
};

}  // namespace bimq::ids
