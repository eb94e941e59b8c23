#include "base/numbers.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace bimq {
namespace {

// The powers of ten that a double holds exactly.
constexpr std::array kPowers = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

std::string_view without_plus(std::string_view text) {
  return text.size() > 1 && text[0] == '+' && text[1] != '-' ? text.substr(1) : text;
}

template <typename Integer>
std::optional<Integer> parse_whole(std::string_view text) {
  Integer value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc{} && end == text.end() ? std::optional(value) : std::nullopt;
}

}  // namespace

const char* read_real(std::string_view text, double& value) {
  const auto [end, error] = fast_float::from_chars(text.begin(), text.end(), value);
  return error == std::errc{} && std::isfinite(value) ? end : nullptr;
}

std::optional<double> parse_real(std::string_view text) {
  double value = 0;
  return !text.empty() && read_real(without_plus(text), value) == text.end() ? std::optional(value) : std::nullopt;
}

std::optional<int64_t> parse_integer(std::string_view text) { return parse_whole<int64_t>(without_plus(text)); }

std::optional<uint64_t> parse_unsigned(std::string_view text) { return parse_whole<uint64_t>(text); }

std::string format_real(double value) { return fmt::format("{}", value); }

double round_significant(double value, int digits) {
  if (value == 0) return 0;  // Never minus zero.
  const double size = std::abs(value);
  const double lowest = kPowers.at(digits - 1);
  if (size < lowest * 10 && size * kPowers.back() >= lowest) {
    // Dividing two exact doubles gives the one nearest to the decimal, as printing and parsing would.
    const double scale = *std::ranges::partition_point(kPowers, [&](double power) { return size * power < lowest; });
    return static_cast<double>(static_cast<int64_t>((value * scale) + std::copysign(0.5, value))) / scale;
  }
  return parse_real(fmt::format("{:.{}e}", value, digits - 1)).value_or(value);
}

}  // namespace bimq
