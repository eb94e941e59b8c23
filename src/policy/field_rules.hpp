#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/censor.hpp"

namespace bimq {

// Matches "Set.Name" or a bare name, regardless of letter case, spaces and underscores. `*` is any run of characters.
class FieldPattern {
 public:
  explicit FieldPattern(std::string text);

  [[nodiscard]] const std::string& text() const { return text_; }
  // Both are name_key()s.
  [[nodiscard]] bool matches(std::string_view set, std::string_view name) const;
  // Whether some set could make this bare name match.
  [[nodiscard]] bool may_match(std::string_view name) const;

 private:
  std::string text_;
  std::string key_;
};

// Which fields a policy withholds. Deny wins over the allow-list, and both over redact.
struct FieldRules {
  std::vector<FieldPattern> denied;
  std::optional<std::vector<FieldPattern>> allowed;
  std::vector<FieldPattern> redacted;
  std::string placeholder = "[redacted]";

  [[nodiscard]] bool any() const { return allowed || !denied.empty() || !redacted.empty(); }

  // A property, quantity, attribute or computed field.
  [[nodiscard]] Treatment of_field(std::string_view set, std::string_view name) const;
  // A built-in field such as "tag": by its own name, and by the attributes whose value it repeats.
  [[nodiscard]] Treatment of_built_in(std::string_view name) const;
  // By the deny and redact patterns alone.
  [[nodiscard]] Treatment by_pattern(std::string_view set, std::string_view name) const;

  // The rule that forbids asking for a field so spelt, or empty.
  [[nodiscard]] std::string_view rule_against(std::string_view spelling, bool built_in) const;
};

}  // namespace bimq
