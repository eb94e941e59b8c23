#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace re2 {
class RE2;
}

namespace bimq::ids {

// A regular expression of XML Schema, run by RE2. It has to match all of a text, and ^ and $ are ordinary characters.
class XsdPattern {
 public:
  // Throws an input error at `place` if it is not well formed.
  XsdPattern(std::string expression, const std::string& place);

  [[nodiscard]] bool matches(std::string_view text) const;
  [[nodiscard]] const std::string& expression() const { return expression_; }
  [[nodiscard]] size_t steps() const;

 private:
  std::string expression_;
  std::shared_ptr<const re2::RE2> compiled_;
};

}  // namespace bimq::ids
