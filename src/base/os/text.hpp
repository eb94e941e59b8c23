#pragma once

#include <string_view>

namespace bimq::os {

// As string_view::find, but in linear time whatever the two hold.
size_t find_bytes(std::string_view text, std::string_view wanted);

}  // namespace bimq::os
