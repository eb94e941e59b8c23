#pragma once

#include <span>

#include "query/answer.hpp"
#include "query/arguments.hpp"

namespace bimq {

std::span<const Parameter> shaping_parameters();

// Applies `fields` and `sort` to any answer whose rows are elements or groups of them.
void shape(const View& view, const Arguments& arguments, Answer& answer);

}  // namespace bimq
