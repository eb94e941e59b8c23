#include "sources/cobie/typed_number.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "base/ascii.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace bimq::cobie {
namespace {

constexpr size_t kLongestNumber = 64;

// The length of the separator of thousands that starts `text`, or 0.
size_t separator_length(std::string_view text, char mark) {
  constexpr auto kNeutral = std::to_array<std::string_view>({" ", "'", "’", "\u00A0", "\u202F"});
  if (text.starts_with(mark == '.' ? ',' : '.')) return 1;
  const auto* found = std::ranges::find_if(kNeutral, [&](std::string_view one) { return text.starts_with(one); });
  return found != kNeutral.end() ? found->size() : 0;
}

std::optional<double> read_with(char mark, std::string_view text) {
  constexpr std::string_view kMinusSign = "−";
  std::string plain;
  const auto take_digits = [&] {
    const auto count = static_cast<size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
    plain += text.substr(0, count);
    text.remove_prefix(count);
    return count;
  };
  if (text.starts_with('-') || text.starts_with('+') || text.starts_with(kMinusSign)) {
    if (!text.starts_with('+')) plain = "-";
    text.remove_prefix(is_ascii(text.front()) ? 1 : kMinusSign.size());
  }
  const bool starts_with_zero = text.starts_with('0');
  const size_t leading = take_digits();
  while (const size_t length = separator_length(text, mark)) {
    text.remove_prefix(length);
    if (starts_with_zero || leading == 0 || leading > 3 || take_digits() != 3) return std::nullopt;
  }
  if (text.starts_with(mark)) {
    plain += '.';
    text.remove_prefix(1);
  }
  return parse_real(plain.append(text));
}

}  // namespace

TypedNumber::TypedNumber(std::string_view text) {
  if (text.empty() || text.size() > kLongestNumber) return;
  // An East Asian keyboard gives digits of full width, U+FF10 to U+FF19.
  const std::string narrow = text.starts_with("\xEF\xBC") ? fold_accents(text) : "";
  if (!narrow.empty()) text = narrow;
  if (!is_digit(text.back())) return;
  with_point = read_with('.', text);
  with_comma = read_with(',', text);
}

void DecimalMark::learn_from(const TypedNumber& number) {
  point_seen_ = point_seen_ || (number.with_point && !number.with_comma);
  comma_seen_ = comma_seen_ || (number.with_comma && !number.with_point);
}

std::optional<double> DecimalMark::read(const TypedNumber& number) const {
  if (!number.with_point || is_comma()) return number.with_comma ? number.with_comma : number.with_point;
  if (!number.with_comma || number.with_comma == number.with_point) return number.with_point;
  // The smaller reading is that of the mark as a decimal one. A point is so unless the workbook shows otherwise.
  const bool has_point = std::abs(*number.with_point) < std::abs(*number.with_comma);
  return !comma_seen_ && (has_point || point_seen_) ? number.with_point : std::nullopt;
}

}  // namespace bimq::cobie
