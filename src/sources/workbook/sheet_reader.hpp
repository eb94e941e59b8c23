#pragma once

#include <deque>

#include "sources/workbook/dates.hpp"
#include "sources/workbook/row.hpp"
#include "sources/workbook/strings.hpp"

namespace bimq::workbook {

// Turns a worksheet's XML into rows, holding one at a time.
class SheetReader final : public TextReader {
 public:
  SheetReader(std::string part, const SharedStrings& strings, const Dates& dates, TakeRow take)
      : TextReader(std::move(part)), strings_(strings), dates_(dates), take_(std::move(take)) {}

  [[nodiscard]] const std::vector<TallCell>& tall_cells() const { return tall_cells_; }

 private:
  void on_start(const Tag& tag) override;
  void on_end(std::string_view name) override;
  void note_merged(std::string_view range);
  void start_row(const Tag& tag);
  void start_cell(const Tag& tag);
  void end_cell();
  // `text` is as saved, and becomes what the cell shows.
  Cell decode(std::string& text) const;
  [[noreturn]] void fail_in_cell(std::string_view cause) const;

  const SharedStrings& strings_;
  const Dates& dates_;
  TakeRow take_;
  std::vector<Cell> cells_;
  std::deque<std::string> texts_;  // One for each cell, used again in the next row.
  std::vector<TallCell> tall_cells_;
  bool in_data_ = false;
  uint32_t row_ = 0;
  uint32_t column_ = 0;  // From 1.
  std::string type_;
  uint64_t style_ = 0;
  bool has_formula_ = false;
  bool has_value_ = false;
};

}  // namespace bimq::workbook
