#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "base/ascii.hpp"

// Instance numbers, eight digits at a step. There must be eight readable bytes at `text`.
namespace bimq::step {

// Each of the eight bytes less '0', the first lowest.
inline uint64_t digit_values(const char* text) {
  static_assert(std::endian::native == std::endian::little);
  uint64_t word = 0;
  std::memcpy(&word, text, sizeof word);
  return word ^ 0x3030303030303030U;
}

// Up to 8.
inline unsigned leading_digits(const char* text) {
  const uint64_t values = digit_values(text);
  return std::countr_zero((values | (values + 0x7676767676767676U)) & 0x8080808080808080U) / 8;
}

// `text` starts with 1 to 19 digits.
inline uint64_t read_digits(const char* text) {
  const unsigned count = leading_digits(text);
  // Neighbours join into pairs, then fours, then all eight.
  uint64_t number = digit_values(text) << (64 - (8 * count));
  number = ((number * 10) + (number >> 8U)) & 0x00FF00FF00FF00FFU;
  number = ((number * 100) + (number >> 16U)) & 0x0000FFFF0000FFFFU;
  number = ((number * 10000) + (number >> 32U)) & 0xFFFFFFFFU;
  for (text += count; is_digit(*text); ++text) number = (number * 10) + (*text - '0');
  return number;
}

}  // namespace bimq::step
