#pragma once

#include <optional>
#include <string_view>

namespace bimq::cobie {

// A number that a cell holds as text, read under each convention. "12,5" has only a reading with a decimal comma,
// "12" has the same under both, and "1,234" has two.
struct TypedNumber {
  explicit TypedNumber(std::string_view text);

  std::optional<double> with_point;
  std::optional<double> with_comma;
};

// Which decimal mark a workbook's typists used.
class DecimalMark {
 public:
  void learn_from(const TypedNumber& number);

  // Nothing for text that is no number, or that could be either of two.
  [[nodiscard]] std::optional<double> read(const TypedNumber& number) const;
  [[nodiscard]] bool is_comma() const { return comma_seen_ && !point_seen_; }

 private:
  bool point_seen_ = false;
  bool comma_seen_ = false;
};

}  // namespace bimq::cobie
