#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace bimq {

// Reads the finite number that `text` starts with, and gives its end. Null if there is none.
const char* read_real(std::string_view text, double& value);

// Each takes the whole text or gives nothing. A leading plus is allowed; NaN and infinity are not numbers.
std::optional<double> parse_real(std::string_view text);
std::optional<int64_t> parse_integer(std::string_view text);
std::optional<uint64_t> parse_unsigned(std::string_view text);

// The shortest text that reads back as `value`.
std::string format_real(double value);

double round_significant(double value, int digits);
// 12 digits: enough for any stored value, and few enough to lose the noise of a change of unit.
inline double round_stored(double value) { return round_significant(value, 12); }

}  // namespace bimq
