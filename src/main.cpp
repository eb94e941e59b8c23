#include <cstdio>
#include <cstdlib>

#include "cli/program.hpp"

int main(int argc, char** argv) {
  const int status = bimq::cli::run(argc, argv);
  std::fflush(nullptr);
  // Freeing a model piece by piece would take longer than some queries.
  std::_Exit(status);
}
