#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace bimq::workbook {

// A formula's cell is of the kind of its saved result.
struct Cell {
  enum class Kind : uint8_t {
    kText,
    kNumber,
    kDate,
    kBoolean,
    kError,         // #N/A and the like.
    kUncalculated,  // A formula that was saved without a result.
  };

  uint32_t column = 0;  // From 0.
  Kind kind = Kind::kText;
  std::string_view text;  // Trimmed. A number has at most 15 digits, and a date is ISO 8601.
  double number = 0;      // 1 for true.
};

// It lasts only for the call that it is handed to.
struct Row {
  uint32_t number = 0;          // From 1.
  std::span<const Cell> cells;  // From left to right, without the blank ones. Never empty.
};

// Cells of one column that are merged into one. Only the first holds the value.
struct TallCell {
  uint32_t column = 0;
  uint32_t first_row = 0;
};

using TakeRow = std::function<void(const Row&)>;

// "A" for 0, "AA" for 26.
inline std::string column_letters(uint32_t column) {
  std::string letters;
  for (uint32_t rest = column + 1; rest > 0; rest = (rest - 1) / 26)
    letters.insert(letters.begin(), static_cast<char>('A' + ((rest - 1) % 26)));
  return letters;
}

}  // namespace bimq::workbook
