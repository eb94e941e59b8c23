#pragma once

#include <string>
#include <vector>

#include "agent/grounding.hpp"

namespace bimq::agent {

// What came of one question.
struct Outcome {
  std::string question;
  std::string text;  // The answer, or the reason for abstaining.
  bool abstained = false;
  std::string error;  // A system error, after which there is neither.
  Grounding grounding;
  std::string_view limit;  // The one that forced the answer, if any: steps, tokens or time.

  std::vector<Finding> findings;
  std::vector<std::string> lua_tools_used;
  size_t steps = 0;  // The LLM's replies.
  llm::Usage usage;
  double seconds = 0;
  double own_seconds = 0;  // Less the waits for the LLM.
};

// {question, answer, abstained, reason, grounded, unsupported, assumptions, citations, limit, steps, usage}
Datum to_datum(const Outcome& outcome);

// {input_tokens, cached_tokens, cache_write_tokens, output_tokens}
Datum to_datum(const llm::Usage& usage);

// On one line: elements_by_type type=IfcDoor
std::string describe_call(std::string_view tool, const Datum& arguments);

}  // namespace bimq::agent
