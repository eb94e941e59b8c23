#pragma once

#include <ctime>
#include <string_view>

namespace bimq::os {

// As string_view::find, but in linear time whatever the two hold.
size_t find_bytes(std::string_view text, std::string_view wanted);

// By a layout as strptime has them. Gives what follows in `text`, or null if it does not fit.
const char* read_time(const char* text, const char* layout, std::tm& out);

}  // namespace bimq::os
