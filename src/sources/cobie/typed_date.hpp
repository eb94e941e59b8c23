#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bimq::cobie {

// The days that typed text can mean, as ISO 8601 with any time of day: two for 01/02/2024, and none for other text.
std::vector<std::string> readings_of_date(std::string_view text);

}  // namespace bimq::cobie
