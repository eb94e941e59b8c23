#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace bimq {

// From the mildest to the strictest.
enum class Treatment : uint8_t { kShow, kRedact, kDeny };

// Tells a source what to leave out of one statement. The source knows how to write what is left.
struct Censor {
  // The name is empty for an attribute that the schema does not have.
  std::function<Treatment(std::string_view attribute)> treatment;
  // Whether a reference may stay. One in a list goes without trace; one on its own becomes null.
  std::function<bool(uint64_t ref, bool in_list)> shows;
  std::string_view placeholder;
};

}  // namespace bimq
