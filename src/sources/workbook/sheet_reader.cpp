#include "sources/workbook/sheet_reader.hpp"

#include <fmt/core.h>

#include "base/ascii.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace bimq::workbook {
namespace {

constexpr uint32_t kColumns = 16'384;  // Up to XFD.
constexpr int kShownDigits = 15;
constexpr int kRowDepth = 3;
constexpr int kCellDepth = 4;

// From 1: "B7" gives 2.
uint32_t column_of(std::string_view reference) {
  uint32_t column = 0;
  for (const char c : reference) {
    if (!is_letter(c) || column > kColumns) break;
    column = (column * 26) + static_cast<uint32_t>(to_upper(c) - 'A' + 1);
  }
  return column;
}

}  // namespace

void SheetReader::on_start(const Tag& tag) {
  if (depth() < kRowDepth) in_data_ = tag.name() == "sheetData";
  if (!in_data_) {
    if (tag.name() == "mergeCell") note_merged(tag.attribute("ref").value_or(""));
    return;
  }
  if (depth() == kRowDepth && tag.name() == "row") start_row(tag);
  if (depth() == kCellDepth && tag.name() == "c") start_cell(tag);
  if (depth() <= kCellDepth) return;
  if (tag.name() == "f") has_formula_ = true;
  if (tag.name() == "v") has_value_ = true;
  TextReader::on_start(tag);
}

void SheetReader::on_end(std::string_view name) {
  if (!in_data_) return;
  if (depth() > kCellDepth) TextReader::on_end(name);
  if (depth() == kCellDepth && name == "c") end_cell();
  if (depth() == kRowDepth && name == "row" && !cells_.empty()) take_({row_, cells_});
}

void SheetReader::note_merged(std::string_view range) {
  const std::vector<std::string_view> corners = split(range, ':');
  if (corners.size() != 2 || corners[0] == corners[1] || column_of(corners[0]) != column_of(corners[1])) return;
  const std::string_view row(std::ranges::find_if(corners[0], is_digit), corners[0].end());
  tall_cells_.push_back({column_of(corners[0]) - 1, static_cast<uint32_t>(parse_unsigned(row).value_or(0))});
}

// A row or cell that does not say where it is follows the one before.
void SheetReader::start_row(const Tag& tag) {
  const std::optional<std::string_view> stated = tag.attribute("r");
  const uint64_t row = stated ? parse_unsigned(*stated).value_or(0) : row_ + 1ULL;
  if (row <= row_ || row > UINT32_MAX) fail(fmt::format("the row after row {} has a wrong number", row_));
  row_ = static_cast<uint32_t>(row);
  column_ = 0;
  cells_.clear();
}

void SheetReader::start_cell(const Tag& tag) {
  uint32_t column = column_ + 1;
  type_.clear();
  style_ = 0;
  has_formula_ = has_value_ = false;
  for (size_t at = 0, count = tag.attribute_count(); at < count; ++at) {
    const Attribute attribute = tag.attribute_at(at);
    if (attribute.name == "r") column = column_of(attribute.value);
    if (attribute.name == "t") type_ = attribute.value;
    if (attribute.name == "s") style_ = parse_unsigned(attribute.value).value_or(0);
  }
  if (column <= column_ || column > kColumns) fail(fmt::format("a cell of row {} is out of place", row_));
  column_ = column;
}

void SheetReader::end_cell() {
  if (texts_.size() == cells_.size()) texts_.emplace_back();
  std::string& text = texts_[cells_.size()];
  text.clear();
  move_text_to(text);
  Cell cell = decode(text);
  cell.column = column_ - 1;
  if (!cell.text.empty() || cell.kind == Cell::Kind::kUncalculated) cells_.push_back(cell);
}

Cell SheetReader::decode(std::string& text) const {
  using Kind = Cell::Kind;
  const std::string_view type = type_;
  if (text.empty()) return {.kind = has_formula_ && !(has_value_ && type == "str") ? Kind::kUncalculated : Kind::kText};
  if (type == "s") {
    const std::optional<std::string_view> shared = strings_.find(parse_unsigned(text).value_or(UINT64_MAX));
    if (!shared) fail_in_cell("refers to a shared string that the workbook lacks");
    return {.text = *shared};
  }
  if (type == "str" || type == "inlineStr") return {.text = text};
  if (type == "e") return {.kind = Kind::kError, .text = text};
  if (type == "d") return {.kind = Kind::kDate, .text = text};
  if (type == "b") {
    const bool flag = text == "1" || text == "true";
    return {.kind = Kind::kBoolean, .text = flag ? "TRUE" : "FALSE", .number = flag ? 1.0 : 0.0};
  }
  const std::optional<double> number = parse_real(text);
  if (!number) fail_in_cell(fmt::format("is marked as a number but holds {}", in_quotes(text)));
  const std::optional<std::string> date = dates_.is_date_style(style_) ? dates_.text(*number) : std::nullopt;
  text = date ? *date : format_real(round_significant(*number, kShownDigits));
  return {.kind = date ? Kind::kDate : Kind::kNumber, .text = text, .number = *number};
}

void SheetReader::fail_in_cell(std::string_view cause) const {
  fail(fmt::format("cell {}{} {}", column_letters(column_ - 1), row_, cause));
}

}  // namespace bimq::workbook
