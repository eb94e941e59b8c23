#include "base/os/process.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

#include "base/system.hpp"

namespace bimq {

void os::prepare_process() {
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // Each takes the lowest free number. An answer that goes nowhere must still be an error.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDERR_FILENO ? O_WRONLY : O_RDONLY);
  }
}

void ignore_broken_pipes() { std::signal(SIGPIPE, SIG_IGN); }

}  // namespace bimq
