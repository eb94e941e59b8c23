#include "model/value.hpp"

#include <algorithm>
#include <bit>
#include <functional>

namespace bimq {

Value Value::of_items(Kind kind, std::span<const Value> items) {
  const auto typed = std::ranges::find_if(items, [](const Value& item) { return item.kind() != Kind::kNone; });
  return run(kind, items.data(), items.size(), typed != items.end() ? typed->type() : kUntyped);
}

Datum Value::datum() const {
  switch (kind_) {
    case Kind::kNone: return {};
    case Kind::kBoolean: return integer_ != 0;
    case Kind::kInteger: return integer_;
    case Kind::kReal: return real_;
    case Kind::kText:
    case Kind::kRedacted: return std::string_view(static_cast<const char*>(first_), size_);
    case Kind::kRange: {
      Datum range = Datum::object().set("lower", items()[0].datum()).set("upper", items()[1].datum());
      if (items()[2].kind() != Kind::kNone) range.set("set_point", items()[2].datum());
      return range;
    }
    case Kind::kList: break;
  }
  Datum list = Datum::list();
  for (const Value& item : items()) list.push(item.datum());
  return list;
}

bool Value::operator==(const Value& other) const {
  if (kind_ == Kind::kInteger && other.kind_ == Kind::kInteger && integer_ != other.integer_) return false;
  if (number()) return number() == other.number() && unit() == other.unit();
  return kind_ == other.kind_ && boolean() == other.boolean() && text() == other.text() &&
         std::ranges::equal(items(), other.items());
}

uint64_t Value::hash() const {
  if (const std::optional<double> size = number()) return std::hash<double>{}(*size);
  uint64_t hash = std::hash<std::string_view>{}(text()) + (boolean() == true ? 1 : 0);
  for (const Value& item : items()) hash = std::rotl(hash, 7) ^ item.hash();
  return hash;
}

std::string text_with_unit(const Value& value) {
  std::string text = plain_text(value.datum());
  if (!text.empty() && !value.unit().empty() && value.kind() != Value::Kind::kText) (text += ' ') += value.unit();
  return text;
}

}  // namespace bimq
