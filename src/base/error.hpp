#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace bimq {

enum class ErrorKind : uint8_t {
  kUsage,      // The call is wrong.
  kInput,      // A file is wrong.
  kRefused,    // A policy forbids it.
  kSystem,     // Disk, memory or network.
  kCancelled,  // The caller lost interest.
};

// Ends a call. what() is the whole sentence: place, cause and near matches.
class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, const std::string& cause, const std::string& place = {},
        const std::vector<std::string>& suggestions = {});

  [[nodiscard]] ErrorKind kind() const { return kind_; }

 private:
  ErrorKind kind_;
};

// "office.ifc:314"
std::string place_of(std::string_view file, uint64_t line);

template <typename... Args>
Error usage_error(fmt::format_string<Args...> cause, Args&&... args) {
  return {ErrorKind::kUsage, fmt::format(cause, std::forward<Args>(args)...)};
}

}  // namespace bimq
