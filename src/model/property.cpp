#include "model/property.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "base/text.hpp"

namespace bimq {
namespace {

// Runs on every text value of a model, so it builds a key only where the first letters leave a doubt.
bool has_key(std::string_view text, std::string_view key) {
  size_t matched = 0;
  for (const char c : text) {
    if (!is_ascii(c)) return name_key(text) == key;
    if (is_space(c) || c == '_') continue;
    if (matched == key.size() || to_lower(c) != key[matched]) return false;
    ++matched;
  }
  return matched == key.size();
}

}  // namespace

bool is_unfilled(const Value& value, const Name& field) {
  switch (value.kind()) {
    case Value::Kind::kNone: return true;
    case Value::Kind::kText: {
      const std::string_view text = value.text();
      return has_key(text, field.key) || has_key(text, "") || has_key(text, "n/a") || has_key(text, "n.a.");
    }
    case Value::Kind::kList:
    case Value::Kind::kRange:
      return std::ranges::all_of(value.items(), [&](const Value& item) { return is_unfilled(item, field); });
    default: return false;
  }
}

}  // namespace bimq
