#include "cli/program.hpp"

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <system_error>

#include "base/error.hpp"
#include "base/os/draft_name.hpp"
#include "base/os/process.hpp"
#include "base/text.hpp"
#include "cli/command_line.hpp"

namespace bimq::cli {
namespace {

constexpr const char* kOutOfMemory = "out of memory";
constexpr const char* kInternalError = "an internal error ended the program";

// Allocates nothing, and does not mind if standard error takes nothing.
Status tell(const char* message, Status status = Status::kSystemError) {
  std::fprintf(stderr, "bimq: %s\n", message);  // NOLINT(modernize-use-std-print)
  return status;
}

// As the standard library and oneTBB report it.
bool is_lack_of_threads(const std::exception& error) {
  const auto* failure = dynamic_cast<const std::system_error*>(&error);
  return failure != nullptr ? failure->code() == std::errc::resource_unavailable_try_again
                            : std::string_view(error.what()).starts_with("pthread_create");
}

// Tells the exception that is being handled.
Status tell_failure() {
  try {
    throw;
  } catch (const Error& error) {
    return tell(printable_lines(error.what()).c_str(),
                error.kind() == ErrorKind::kSystem ? Status::kSystemError : Status::kBadInput);
  } catch (const std::bad_alloc&) {
    return tell(kOutOfMemory);
  } catch (const std::exception& error) {
    return tell(is_lack_of_threads(error) ? "out of threads, or of memory for one; try fewer --threads or --jobs"
                                          : printable_lines(error.what()).c_str());
  } catch (...) {
    return tell(kInternalError);
  }
}

Status give_up() {
  os::DraftName::remove_all();  // Of several threads that fail, only the first gets past this.
  try {
    return std::current_exception() ? tell_failure() : tell(kInternalError);
  } catch (const std::bad_alloc&) {
    return tell(kOutOfMemory);
  }
}

// For what no caller can catch: oneTBB's threads start each other, and a destructor may need memory.
[[noreturn]] void end_without_unwinding() {
  give_up();
  std::_Exit(static_cast<int>(Status::kSystemError));
}

}  // namespace

int run(int argc, const char* const* argv) {
  os::prepare_process();
  std::set_terminate(end_without_unwinding);
  try {
    return static_cast<int>(run_command_line(argc, argv));
  } catch (const std::exception&) {
    return static_cast<int>(give_up());
  }
}

}  // namespace bimq::cli
