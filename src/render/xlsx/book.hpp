#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <vector>

#include "base/datum.hpp"

// NOLINTBEGIN(readability-identifier-naming): the library's names.
struct lxw_workbook;
struct lxw_worksheet;
struct lxw_format;
// NOLINTEND(readability-identifier-naming)

namespace bimq {

// An xlsx workbook that is written sheet by sheet and row by row. Past a limit of Excel's it throws a usage error.
class Book {
 public:
  enum class Style : uint8_t { kPlain, kHeading, kWrapped };

  Book();

  // The name must be one that Excel takes.
  void start_sheet(const std::string& name);
  // Starts a row; an empty one if no cell follows.
  void start_row();
  // Text is never a formula, a number or a date. A list or object is written as JSON.
  void add(const Datum& value, Style style = Style::kPlain);
  // Fits the columns to their cells. A list has a header row, which is frozen and gets filters.
  void end_sheet(bool is_list);

  // The file. The same calls give the same bytes.
  std::string finish();

 private:
  void add_text(std::string_view text, lxw_format* format);
  [[noreturn]] void refuse(const std::string& limit) const;

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::unique_ptr<lxw_workbook, void (*)(lxw_workbook*)> book_;
  lxw_format* heading_ = nullptr;
  lxw_format* wrapped_ = nullptr;
  lxw_format* text_ = nullptr;
  lxw_format* boolean_ = nullptr;
  lxw_worksheet* sheet_ = nullptr;
  std::string sheet_name_;
  std::vector<size_t> widths_;
  uint32_t rows_ = 0;
  uint16_t column_ = 0;
};

}  // namespace bimq
