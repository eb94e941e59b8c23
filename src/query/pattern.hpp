#pragma once

#include <memory>
#include <string_view>

namespace re2 {
class RE2;
}

namespace bimq {

// A regular expression in RE2's syntax, which takes time in proportion to the text whatever the pattern.
class Pattern {
 public:
  // Throws a usage error if it is not well formed.
  explicit Pattern(std::string_view expression);

  [[nodiscard]] bool found_in(std::string_view text) const;

 private:
  std::shared_ptr<const re2::RE2> compiled_;
};

}  // namespace bimq
