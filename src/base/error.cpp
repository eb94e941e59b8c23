#include "base/error.hpp"

#include "base/text.hpp"

namespace bimq {
namespace {

std::string sentence(const std::string& cause, const std::string& place, const std::vector<std::string>& suggestions) {
  std::string text = place.empty() ? cause : fmt::format("{}: {}", place, cause);
  if (!suggestions.empty()) text += fmt::format(". Did you mean: {}?", join(suggestions));
  return text;
}

}  // namespace

Error::Error(ErrorKind kind, const std::string& cause, const std::string& place,
             const std::vector<std::string>& suggestions)
    : std::runtime_error(sentence(cause, place, suggestions)), kind_(kind) {}

std::string place_of(std::string_view file, uint64_t line) { return fmt::format("{}:{}", file, line); }

}  // namespace bimq
