#pragma once

#include <functional>

#include "mcp/http/gate.hpp"
#include "mcp/tools.hpp"

namespace bimq::mcp {

// Streamable HTTP. Tells `listening` the endpoint's URL. On SIGINT or SIGTERM, answers what has been asked and returns.
void serve_http(const Tools& tools, const Gate& gate, const std::function<void(const std::string& url)>& listening);

}  // namespace bimq::mcp
