#pragma once

#include <string>
#include <utility>
#include <vector>

namespace bimq {

// A zip archive of names and their contents. It holds no time of writing, so the same members give the same bytes.
std::string zipped(const std::vector<std::pair<std::string, std::string>>& members);

}  // namespace bimq
