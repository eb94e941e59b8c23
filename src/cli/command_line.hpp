#pragma once

namespace bimq::cli {

// Returns the exit status.
int run(int argc, const char* const* argv);

}  // namespace bimq::cli
