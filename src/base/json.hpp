#pragma once

#include <string>
#include <string_view>

#include "base/datum.hpp"

namespace bimq {

// On one line. The same value always gives the same bytes.
void append_json(std::string& out, const Datum& value);
std::string to_json(const Datum& value);

// Throws an input error for anything but one well-formed value, nested no deeper than the limit.
Datum parse_json(std::string_view text);
// The same for a file, which the error names.
Datum read_json(const std::string& path, uint64_t most_bytes);
// Null where parse_json() would throw.
Datum json_or_null(std::string_view text);

}  // namespace bimq
