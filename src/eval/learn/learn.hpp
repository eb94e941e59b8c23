#pragma once

#include <functional>
#include <string>

#include "eval/run.hpp"

namespace bimq::eval {

struct Course {
  std::string dataset;
  Choice choice;
  Cell pupil;  // It answers, writes tools and reviews them.
  llm::Settings judge;
  std::string folder;
  size_t most_tools = 16;
};

// Goes through the training questions that the folder has not learned from yet. `listener` hears each lesson as it is
// recorded. Gives {lessons, tools}. A failure of an LLM ends it with a system error, and the same call goes on from
// there.
Datum learn(const Course& course, const Workspace& workspace, const std::function<void(const Datum& lesson)>& listener);

}  // namespace bimq::eval
