#include "sources/workbook/dates.hpp"

#include <fmt/core.h>

#include <chrono>
#include <cmath>

#include "base/ascii.hpp"
#include "base/numbers.hpp"

namespace bimq::workbook {
namespace {

// A time alone may be a duration, so it stays a number.
bool is_built_in_date(uint64_t format) {
  return (format >= 14 && format <= 17) || format == 22 || (format >= 27 && format <= 31) || format == 36 ||
         (format >= 50 && format <= 58);
}

bool shows_day_or_year(std::string_view code) {
  for (size_t at = 0; at < code.size(); ++at) {
    const char c = to_lower(code[at]);
    if (c == 'd' || c == 'y') return true;
    if (c == '\\' || c == '_' || c == '*') ++at;
    if (c == '"' || c == '[') at = std::min(code.find(c == '[' ? ']' : '"', at + 1), code.size());
  }
  return false;
}

}  // namespace

void Dates::note_style(const XmlReader::Tag& tag) {
  if (tag.name() == "cellXfs") in_cell_styles_ = true;
  const uint64_t format = parse_unsigned(tag.attribute("numFmtId").value_or("")).value_or(0);
  if (tag.name() == "numFmt") own_formats_[format] = shows_day_or_year(tag.attribute("formatCode").value_or(""));
  if (tag.name() != "xf" || !in_cell_styles_) return;
  const auto own = own_formats_.find(format);
  styles_.push_back(own != own_formats_.end() ? own->second : is_built_in_date(format));
}

std::optional<std::string> Dates::text(double serial) const {
  namespace chrono = std::chrono;
  constexpr double kYear10000 = 2'958'466;
  if (serial < 0 || serial >= kYear10000) return std::nullopt;
  // Spreadsheets count a 29 February 1900, which never was, as day 60.
  chrono::sys_days first = chrono::year(1899) / 12 / (serial < 60 ? 31 : 30);
  if (from_1904_) first = chrono::year(1904) / 1 / 1;
  const int64_t seconds = std::llround(serial * 86'400);
  const chrono::year_month_day day(first + chrono::days(seconds / 86'400));
  std::string text = fmt::format("{:04}-{:02}-{:02}", static_cast<int>(day.year()), static_cast<unsigned>(day.month()),
                                 static_cast<unsigned>(day.day()));
  if (const int64_t time = seconds % 86'400; time != 0)
    text += fmt::format("T{:02}:{:02}:{:02}", time / 3600, time / 60 % 60, time % 60);
  return text;
}

}  // namespace bimq::workbook
