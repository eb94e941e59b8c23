#pragma once

#include <string>

#include "base/datum.hpp"
#include "policy/view.hpp"

// Each takes the reply of `check`, with as many of its rows as the policy allows.
namespace bimq {

// A suite for each specification, and a case for each requirement. What could not be checked is an error.
std::string render_junit(const Datum& reply);

// Pass rates, failures by storey, and each storey's plan with its failing elements marked.
std::string render_check_page(const View& view, const Datum& reply);

// BCF 2.1: a topic for each requirement and storey, whose viewpoint selects the elements that fail.
std::string render_bcf(const View& view, const Datum& reply);

}  // namespace bimq
