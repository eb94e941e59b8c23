#pragma once

#include <string>
#include <vector>

#include "eval/learn/learn.hpp"
#include "eval/learn/library.hpp"
#include "workspace/pinned_model.hpp"

namespace bimq::eval {

// What a lesson has as its `question`. Datasets ask the same question of many models.
std::string lesson_key(const Question& question);

// One question: answer, judge, create or repair, test, assess. The first model is the question's, and a tool is tried
// on all. Changes the library's tools, and gives the record.
Datum take_lesson(const Course& course, ToolLibrary& library, const Question& question,
                  std::vector<const PinnedModel*> models);

}  // namespace bimq::eval
