#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bimq::ids {

// A set of code points. RE2 cannot subtract one class from another, so classes are worked out here.
class CharSet {
 public:
  using Range = std::pair<char32_t, char32_t>;  // Both ends belong to it.

  CharSet() = default;
  CharSet(std::initializer_list<Range> ranges);

  // What \p{NAME} stands for: a general category such as "Lu", or a block such as "IsBasicLatin".
  static std::optional<CharSet> of_property(std::string_view name);
  // What \s, \d, \w, \i or \c stands for; a capital gives the complement.
  static std::optional<CharSet> of_escape(char letter);

  void add(const CharSet& other);
  [[nodiscard]] CharSet complement() const;
  [[nodiscard]] CharSet without(const CharSet& other) const;

  [[nodiscard]] std::string in_re2_syntax() const;

 private:
  static CharSet of_categories(std::initializer_list<std::string_view> prefixes);
  void normalise();

  std::vector<Range> ranges_;  // In order, and apart.
};

}  // namespace bimq::ids
