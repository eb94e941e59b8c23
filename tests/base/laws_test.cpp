#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <bit>
#include <cmath>

#include "base/json.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace bimq {
namespace {

TEST(Laws, AFormattedRealReadsBackAsItself) {
  EXPECT_TRUE(rc::check([](uint64_t bits) {
    const auto value = std::bit_cast<double>(bits);
    return !std::isfinite(value) || parse_real(format_real(value)) == value;
  }));
}

TEST(Laws, RoundingKeepsADecimalOfTwelveDigitsAndUndoesItsNoise) {
  EXPECT_TRUE(rc::check([](int64_t digits, int8_t exponent) {
    const double value = std::stod(fmt::format("{}e{}", digits % 1'000'000'000'000, exponent % 30));
    return round_stored(value) == value && round_stored(value * 0.3048 / 0.3048) == value;
  }));
}

TEST(Laws, AnyBytesBecomePrintableUtf8AndValidJson) {
  EXPECT_TRUE(rc::check([](const std::string& bytes) {
    const std::string shown = printable(bytes);
    return is_utf8(shown) && printable(shown) == shown &&
           parse_json(to_json(bytes)).text() == (is_utf8(bytes) ? bytes : shown);
  }));
}

}  // namespace
}  // namespace bimq
