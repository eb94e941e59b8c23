#pragma once

#include <string>

#include "eval/run_folder.hpp"

// Answers and grades that were made elsewhere, as CSV or JSON Lines. Nothing is written unless all rows are good.
namespace bimq::eval {

// Makes a run of another system's answers: rows of {id, answer, status?, cell?}. If `choice` is empty, the run has the
// questions that the file answers.
RunFolder import_answers(const std::string& file, const std::string& dataset, const Choice& choice,
                         const std::string& folder);

// Rows of {id, status, each criterion, cell?, reason?}. Gives how many there were.
size_t import_grades(const std::string& file, const RunFolder& folder);

}  // namespace bimq::eval
