#pragma once

namespace bimq::cli {

// The whole program. Returns the exit status; any failure has by then been told on standard error.
int run(int argc, const char* const* argv);

}  // namespace bimq::cli
