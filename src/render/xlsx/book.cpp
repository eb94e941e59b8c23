#include "render/xlsx/book.hpp"

#include <xlsxwriter.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <tuple>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/json.hpp"
#include "base/library.hpp"
#include "base/limits.hpp"
#include "base/os/files.hpp"
#include "base/system.hpp"
#include "base/text.hpp"

namespace bimq {
namespace {

constexpr size_t kCellCharacters = 32'767;                   // In UTF-16 units.
constexpr int64_t kLargestExact = 999'999'999'999'999;       // Excel keeps 15 digits.
constexpr time_t kCreated = 946'684'800;                     // The start of 2000. Without one, it would be the clock's.
constexpr size_t kNarrowest = 8, kWidest = 60, kMargin = 3;  // In characters. The margin holds a filter's button.

const Library& library() {
  static const Library kLibrary("libxlsxwriter.so.4",
                                "xlsx needs libxlsxwriter (Debian: libxlsxwriter4); CSV does not");
  return kLibrary;
}

// The library's function of that name, looked up once.
#define BIMQ_XLSX(name)                                                       \
  ([] {                                                                       \
    static auto* const kFunction = library().function<decltype(name)>(#name); \
    return kFunction;                                                         \
  }())

[[noreturn]] void fail(std::string_view cause) {
  throw Error(ErrorKind::kSystem, fmt::format("cannot make the workbook in the temporary folder: {}", cause));
}

void require(lxw_error status) {
  // The library does not check its writes to temporary files, and would pack a sheet that breaks off.
  if (os::ran_out_of_room()) fail(last_system_error());
  if (status != LXW_NO_ERROR) fail(BIMQ_XLSX(lxw_strerror)(status));
}

// A workbook spells as _xHHHH_ what XML cannot hold. The library does that for control characters, but not for zero,
// U+FFFE and U+FFFF, nor for text that already looks like such an escape.
std::string escaped(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const size_t length = utf8_sequence_length(text);
    const bool looks_escaped = text.starts_with("_x") &&
                               text.substr(0, 7).find_first_not_of("0123456789abcdefABCDEF", 2) == 6 && text[6] == '_';
    if (looks_escaped || text[0] == '\0') {
      out += looks_escaped ? "_x005F_" : "_x0000_";
    } else if (text.starts_with("\xEF\xBF\xBE") || text.starts_with("\xEF\xBF\xBF")) {
      out += text[2] == '\xBE' ? "_xFFFE_" : "_xFFFF_";
    } else {
      out += length > 0 ? text.substr(0, length) : "\uFFFD";
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return out;
}

size_t utf16_length(std::string_view text) {
  size_t length = 0;
  for (const unsigned char byte : text) length += ((byte & 0xC0U) != 0x80 ? 1 : 0) + (byte >= 0xF0 ? 1 : 0);
  return length;
}

}  // namespace

// Closing is the one call that also closes the sheets' temporary files.
Book::Book()
    : file_(std::tmpfile(), std::fclose), book_(nullptr, [](lxw_workbook* book) { BIMQ_XLSX(workbook_close)(book); }) {
  if (!file_) fail(last_system_error());
  library();
  std::ignore = Pages(8 * limits::kMiB);  // The library crashes where it gets no memory. It needs less than this.
  errno = 0;
  lxw_workbook_options options{.constant_memory = LXW_TRUE};
  book_.reset(BIMQ_XLSX(workbook_new_opt)(os::path_of(file_.get()).c_str(), &options));
  if (!book_) throw std::bad_alloc();
  lxw_doc_properties properties{.created = kCreated};
  require(BIMQ_XLSX(workbook_set_properties)(book_.get(), &properties));
  constexpr uint8_t kTextFormat = 49;  // "@": it stays text even when someone edits the cell.
  for (lxw_format** format : {&heading_, &wrapped_, &text_, &boolean_}) {
    *format = BIMQ_XLSX(workbook_add_format)(book_.get());
    if (*format == nullptr) throw std::bad_alloc();
  }
  BIMQ_XLSX(format_set_num_format_index)(text_, kTextFormat);
  BIMQ_XLSX(format_set_num_format)(boolean_, R"("TRUE";"TRUE";"FALSE")");  // LibreOffice would show 1 and 0.
  BIMQ_XLSX(format_set_align)(boolean_, LXW_ALIGN_LEFT);
  BIMQ_XLSX(format_set_align)(wrapped_, LXW_ALIGN_LEFT);
  BIMQ_XLSX(format_set_bold)(heading_);
  BIMQ_XLSX(format_set_bg_color)(heading_, 0xE7ECF2);
  BIMQ_XLSX(format_set_text_wrap)(wrapped_);
}

void Book::start_sheet(const std::string& name) {
  sheet_ = BIMQ_XLSX(workbook_add_worksheet)(book_.get(), name.c_str());
  if (sheet_ == nullptr) fail("no sheet could be added");
  sheet_name_ = name;
  widths_.clear();
  rows_ = 0;
}

void Book::start_row() {
  column_ = 0;
  if (++rows_ > LXW_ROW_MAX) refuse(fmt::format("{} rows in a sheet", LXW_ROW_MAX));
}

void Book::add(const Datum& value, Style style) {
  if (column_ == LXW_COL_MAX) refuse(fmt::format("{} columns", LXW_COL_MAX));
  const std::string text = value.items() != nullptr || value.members() != nullptr ? to_json(value) : plain_text(value);
  const std::optional<double> number = value.number();
  if (const bool* flag = value.boolean()) {
    require(BIMQ_XLSX(worksheet_write_boolean)(sheet_, rows_ - 1, column_, *flag ? 1 : 0, boolean_));
  } else if (number && (value.real() != nullptr ? std::isfinite(*number) : std::abs(*number) <= kLargestExact)) {
    require(BIMQ_XLSX(worksheet_write_number)(sheet_, rows_ - 1, column_, *number,
                                              style == Style::kWrapped ? wrapped_ : nullptr));
  } else if (!text.empty()) {
    add_text(text, std::array{text_, heading_, wrapped_}.at(static_cast<size_t>(style)));
  }
  if (widths_.size() == column_) widths_.push_back(kNarrowest);
  size_t& width = widths_[column_++];
  if (text.size() > width) width = std::max(width, std::min(kWidest, display_width(text)));
}

void Book::add_text(std::string_view text, lxw_format* format) {
  const std::string written = escaped(text);
  if (utf16_length(written) > kCellCharacters) refuse(fmt::format("{} characters in a cell", kCellCharacters));
  require(BIMQ_XLSX(worksheet_write_string)(sheet_, rows_ - 1, column_, written.c_str(), format));
}

void Book::end_sheet(bool is_list) {
  lxw_col_t column = 0;
  for (const size_t width : widths_) {
    require(BIMQ_XLSX(worksheet_set_column)(sheet_, column, column, static_cast<double>(width + kMargin), nullptr));
    ++column;
  }
  if (!is_list || widths_.empty()) return;
  BIMQ_XLSX(worksheet_freeze_panes)(sheet_, 1, 0);
  require(BIMQ_XLSX(worksheet_autofilter)(sheet_, 0, 0, rows_ - 1, column - 1));
}

std::string Book::finish() {
  require(BIMQ_XLSX(workbook_close)(book_.release()));
  const std::shared_ptr<File> written = File::open(os::path_of(file_.get()));
  return written->slice(0, written->size());
}

void Book::refuse(const std::string& limit) const {
  throw usage_error("Excel holds at most {}, and row {}, column {} of the sheet {} is past that; use CSV or JSON",
                    limit, rows_, column_ + 1, in_quotes(sheet_name_));
}

}  // namespace bimq
