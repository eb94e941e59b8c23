#pragma once

#include <functional>
#include <string_view>

#include "base/datum.hpp"

// Each gives a CallToolResult.
namespace bimq::mcp {

Datum error_result(std::string_view message);

// Of the reply that `work` gives, or of what it throws. A policy's refusal is a success.
Datum result_of(const std::function<Datum()>& work);

}  // namespace bimq::mcp
