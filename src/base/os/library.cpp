#include "base/library.hpp"

#include <dlfcn.h>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/system.hpp"

namespace bimq {

Library::Library(const char* file, const std::string& advice) : handle_(dlopen(file, RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ != nullptr) return;
  const std::string cause = dlerror();
  const Pages room(64 * limits::kMiB);  // Throws if it is memory that is lacking, which the loader does not say.
  throw Error(ErrorKind::kSystem, fmt::format("cannot load {}: {} ({})", file, advice, cause));
}

void* Library::symbol(const char* name) const {
  void* found = dlsym(handle_, name);
  if (found == nullptr) throw Error(ErrorKind::kSystem, fmt::format("a system library lacks {}", name));
  return found;
}

}  // namespace bimq
