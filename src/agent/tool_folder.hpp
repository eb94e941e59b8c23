#pragma once

#include <memory>
#include <string>

#include "query/script/toolbox.hpp"

namespace bimq::agent {

// Each NAME.lua that lies directly in the folder. Null for an empty path.
std::shared_ptr<const Toolbox> read_toolbox(const std::string& folder);

}  // namespace bimq::agent
