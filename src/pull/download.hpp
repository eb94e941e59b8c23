#pragma once

#include <cstdint>
#include <string>

#include "base/output_file.hpp"
#include "pull/server.hpp"

namespace bimq::pull {

struct Downloaded {
  uint64_t objects = 0;
  uint64_t bytes = 0;
};

// Writes the root and all that it leads to as a JSON array, each object once and on a line of its own, the root
// first. Throws unless none is missing. Reports its progress to the thread's activity.
Downloaded download(Server& server, const std::string& project, const std::string& root, OutputFile& file);

}  // namespace bimq::pull
