#pragma once

#include <string>
#include <string_view>

#include "agent/grounding.hpp"

// What the loop tells the LLM, and whoever listens.
namespace bimq::agent {

// A reply that starts so is no answer.
inline constexpr std::string_view kAbstention = "ABSTAIN:";

// For the LLM. `why` is empty, or a sentence and a space.
std::string request_for_final_answer(std::string_view why);
std::string request_for_correction(const Grounding& grounding, bool may_call);

// For the listener, each on one line.
std::string line_on_call(const Finding& finding);
std::string line_on_correction(const Grounding& grounding);

}  // namespace bimq::agent
