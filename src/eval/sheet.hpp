#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "base/datum.hpp"
#include "base/error.hpp"

namespace bimq::eval {

struct Row {
  Datum cells;  // An object.
  std::string place;

  // The first of these columns that is filled, in any letter case or spacing. Trimmed.
  [[nodiscard]] std::string text(std::initializer_list<std::string_view> names) const;
  // The same for an id or category, which a spreadsheet may have turned from 2 into 2.0.
  [[nodiscard]] std::string label(std::string_view name) const;
  [[nodiscard]] bool has(std::string_view name) const;
  [[nodiscard]] Error error(const std::string& cause) const { return {ErrorKind::kInput, cause, place}; }
};

// JSON Lines, or CSV with a header, as a spreadsheet saves it. Blank rows are left out.
std::vector<Row> read_rows(const std::string& path);

std::vector<Row> parse_json_lines(std::string_view text, const std::string& path);

}  // namespace bimq::eval
