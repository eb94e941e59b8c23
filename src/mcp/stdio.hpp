#pragma once

#include "mcp/tools.hpp"

namespace bimq::mcp {

// One message a line. When standard input ends, answers what has been asked and returns.
void serve_stdio(const Tools& tools);

}  // namespace bimq::mcp
