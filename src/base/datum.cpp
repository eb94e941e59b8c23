#include "base/datum.hpp"

#include "base/json.hpp"
#include "base/text.hpp"

namespace bimq {

Datum::Datum() = default;
Datum::Datum(bool value) : value_(value) {}
Datum::Datum(int64_t value) : value_(value) {}
Datum::Datum(double value) : value_(value) {}
Datum::Datum(const char* text) : Datum(std::string_view(text)) {}
Datum::Datum(std::string_view text) : value_(std::in_place_type<std::string>, text) {}
Datum::Datum(std::string text) : value_(std::move(text)) {}
Datum::Datum(List items) : value_(std::move(items)) {}
Datum::Datum(Members members) : value_(std::move(members)) {}
Datum::Datum(const std::vector<std::string>& texts) : value_(List(texts.begin(), texts.end())) {}
// The variant's own copy constructor crashes in GCC 12's library if it runs out of memory.
Datum::Datum(const Datum& other)
    : value_(
          std::visit([]<typename Held>(const Held& held) { return decltype(value_)(std::in_place_type<Held>, held); },
                     other.value_)) {}
Datum::Datum(Datum&& other) noexcept = default;
Datum& Datum::operator=(const Datum& other) = default;
Datum& Datum::operator=(Datum&& other) noexcept = default;
Datum::~Datum() = default;

Datum Datum::object(size_t expected_members) {
  Members members;
  members.reserve(expected_members);
  return {std::move(members)};
}

Datum Datum::list() { return {List{}}; }

Datum Datum::text_or_null(std::string_view text) { return text.empty() ? Datum() : Datum(text); }

std::optional<double> Datum::number() const {
  if (integer() != nullptr) return static_cast<double>(*integer());
  return real() != nullptr ? std::optional(*real()) : std::nullopt;
}

std::string_view Datum::text() const { return string() != nullptr ? std::string_view(*string()) : std::string_view(); }

const Datum* Datum::find(std::string_view key) const {
  if (members() == nullptr) return nullptr;
  for (const auto& [name, value] : *members()) {
    if (name == key) return &value;
  }
  return nullptr;
}

const Datum& Datum::operator[](std::string_view key) const {
  static const Datum kNull;
  const Datum* found = find(key);
  return found != nullptr ? *found : kNull;
}

Datum& Datum::set(std::string_view key, Datum value) & {
  auto& all = std::get<Members>(value_);
  for (auto& [name, old] : all) {
    if (name == key) {
      old = std::move(value);
      return *this;
    }
  }
  return add(key, std::move(value));
}

Datum& Datum::add(std::string_view key, Datum value) {
  std::get<Members>(value_).emplace_back(key, std::move(value));
  return *this;
}

Datum&& Datum::set(std::string_view key, Datum value) && { return std::move(set(key, std::move(value))); }

void Datum::push(Datum item) { std::get<List>(value_).push_back(std::move(item)); }

bool Datum::operator==(const Datum& other) const { return compare(*this, other) == 0; }

std::string plain_text(const Datum& value) {
  if (value.is_null() || value.string() != nullptr) return std::string(value.text());
  const auto nested = [](const Datum& inner) {
    return inner.items() != nullptr || inner.members() != nullptr ? "(" + plain_text(inner) + ")" : plain_text(inner);
  };
  std::vector<std::string> pieces;
  if (value.items() != nullptr) {
    for (const Datum& item : *value.items()) pieces.push_back(nested(item));
  } else if (value.members() != nullptr) {
    for (const auto& [key, member] : *value.members()) {
      if (!member.is_null()) pieces.push_back(key + "=" + nested(member));
    }
  } else {
    return to_json(value);
  }
  return join(pieces);
}

namespace {

int rank(const Datum& value) {
  if (value.boolean() != nullptr) return 0;
  if (value.number()) return 1;
  if (value.string() != nullptr) return 2;
  if (value.items() != nullptr) return 3;
  return value.is_null() ? 5 : 4;
}

template <typename Ordered>
int sign(const Ordered& a, const Ordered& b) {
  return static_cast<int>(b < a) - static_cast<int>(a < b);
}

template <typename Items, typename Compare>
int compare_in_turn(const Items& a, const Items& b, Compare compare_items) {
  for (size_t at = 0; at < a.size() && at < b.size(); ++at) {
    if (const int order = compare_items(a[at], b[at]); order != 0) return order;
  }
  return sign(a.size(), b.size());
}

}  // namespace

int compare(const Datum& a, const Datum& b) {
  if (rank(a) != rank(b)) return sign(rank(a), rank(b));
  if (a.boolean() != nullptr) return sign(*a.boolean(), *b.boolean());
  if (a.integer() != nullptr && b.integer() != nullptr) return sign(*a.integer(), *b.integer());
  if (a.number()) return sign(a.number(), b.number());
  if (a.items() != nullptr) return compare_in_turn(*a.items(), *b.items(), compare);
  if (a.members() != nullptr) {
    return compare_in_turn(*a.members(), *b.members(), [](const Datum::Member& x, const Datum::Member& y) {
      return x.first != y.first ? sign(x.first, y.first) : compare(x.second, y.second);
    });
  }
  return a.text().compare(b.text());
}

}  // namespace bimq
