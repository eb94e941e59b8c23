#pragma once

#include "query/sql/blind_spots.hpp"

namespace bimq::sqlite {

// A constraint that SQLite hands down. A plan is a text with two characters for each: its kind and its column.
enum class Constraint : char {
  kEquals = '=',  // A literal.
  kJoins = '~',   // It equals anything else, such as another table's column.
  kIn = ',',
  kIsA = '<'
};

// The columns to deliver the rows sorted by follow in the same way.
enum class Direction : char { kRising = '+', kFalling = '-' };

inline constexpr char kFirstColumn = 'A';
inline constexpr int kIsAOperator = SQLITE_INDEX_CONSTRAINT_FUNCTION;

// Chooses the constraints to take on, and prices the result.
int choose_plan(const Table& table, const BlindSpots& blind, sqlite3_index_info& info);

}  // namespace bimq::sqlite
