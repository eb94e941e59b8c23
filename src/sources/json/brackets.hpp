#pragma once

#include <optional>
#include <string_view>

namespace bimq::json {

// Finds where a value ends by its brackets and quotes alone. The parser checks the rest.
class ValueEnd {
 public:
  // The value's length, if `text` holds all of it. Otherwise call again with more, from the same start.
  std::optional<size_t> find(std::string_view text);
  [[nodiscard]] int depth() const { return depth_; }

 private:
  size_t at_ = 0;
  int depth_ = 0;
  bool in_string_ = false;
};

}  // namespace bimq::json
