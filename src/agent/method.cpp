#include "agent/method.hpp"

#include <algorithm>
#include <array>

#include "base/suggest.hpp"

namespace bimq::agent {
namespace {

constexpr auto kModes = std::to_array<std::string_view>({"adaptive", "static", "static-docs"});
constexpr auto kAugments = std::to_array<std::string_view>({"none", "docs", "builtin", "tools"});

size_t position_of(std::string_view name, std::span<const std::string_view> names, std::string_view what) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) fail_unknown(what, name, std::vector<std::string>(names.begin(), names.end()));
  return static_cast<size_t>(found - names.begin());
}

}  // namespace

Mode mode_named(std::string_view name) { return static_cast<Mode>(position_of(name, kModes, "mode")); }
Augment augment_named(std::string_view name) {
  return static_cast<Augment>(position_of(name, kAugments, "augmentation"));
}

std::string_view name_of(Mode mode) { return kModes.at(static_cast<size_t>(mode)); }
std::string_view name_of(Augment augment) { return kAugments.at(static_cast<size_t>(augment)); }

}  // namespace bimq::agent
