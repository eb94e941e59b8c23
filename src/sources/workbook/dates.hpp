#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/xml.hpp"

namespace bimq::workbook {

// A workbook keeps a date as a count of days, which only the cell's style tells from a number.
class Dates {
 public:
  void count_from_1904() { from_1904_ = true; }
  // For each start tag of the styles part, in order.
  void note_style(const XmlReader::Tag& tag);

  [[nodiscard]] bool is_date_style(uint64_t style) const { return style < styles_.size() && styles_[style]; }
  // "2012-12-18T09:02:33", or "2012-12-18" at midnight. Nothing for a count that is no date.
  [[nodiscard]] std::optional<std::string> text(double serial) const;

 private:
  std::unordered_map<uint64_t, bool> own_formats_;
  std::vector<bool> styles_;
  bool in_cell_styles_ = false;
  bool from_1904_ = false;
};

}  // namespace bimq::workbook
