#pragma once

#include <span>
#include <string>
#include <string_view>

namespace bimq::selector {

// A sentence for a filter that matched none of the sorted `names`. It gives those that hold a word of the filter's text
// or pattern in any letter case, or are spelt nearly so; else the first few.
std::string names_instead(std::string_view wanted, std::span<const std::string> names);

}  // namespace bimq::selector
