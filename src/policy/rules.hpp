#pragma once

#include <span>
#include <string_view>

namespace bimq {

// One table of a policy file.
struct Rule {
  std::string_view name;
  std::string_view keys;  // With spaces between them.
  std::string_view description;
  std::string_view example;
};

std::span<const Rule> rules();

}  // namespace bimq
