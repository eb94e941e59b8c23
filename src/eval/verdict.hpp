#pragma once

#include <span>
#include <string_view>

#include "llm/chat.hpp"
#include "query/arguments.hpp"

namespace bimq::eval {

// Has an LLM fill in a form, as a call of the tool `name` or as JSON in its text. It gets one reminder, and then this
// throws a system error. `material` goes as JSON, so that no text in it can pass for the end of a section.
Datum ask_for_verdict(const llm::Settings& settings, std::string_view prompt, const Datum& material, const char* name,
                      std::span<const Parameter> form, llm::Usage& usage);

}  // namespace bimq::eval
