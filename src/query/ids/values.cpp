// What the judges of attributes and of properties share.
#include <algorithm>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "query/ids/judge.hpp"
#include "query/ids/vocabulary.hpp"

namespace bimq::ids {
namespace {

// The number as it is written, if no change of unit lies between the two.
std::optional<double> unrounded(const WrittenValue& written, double stored) {
  if (const double* number = written.plain.real(); number != nullptr && round_stored(*number) == stored) return *number;
  for (const WrittenValue& item : written.items) {
    if (const std::optional<double> number = unrounded(item, stored)) return number;
  }
  return std::nullopt;
}

}  // namespace

void load_properties(const View& view, std::span<const Subject> subjects) {
  std::vector<ElementId> elements;
  for (const Subject& subject : subjects) {
    if (subject.resource == nullptr) elements.push_back(subject.element);
  }
  view.load_properties(elements);
}

PropertySets sets_of(const View& view, const Subject& subject) {
  return subject.resource != nullptr ? subject.resource->sets : view.property_sets(subject.element);
}

bool is_filled(const Value& value) {
  if (value.kind() == Value::Kind::kText) {
    return !value.text().empty() && (value.text() != "UNKNOWN" || !is_logical(value.type().name));
  }
  return value.number() || value.boolean() || std::ranges::any_of(value.items(), is_filled);
}

bool accepts_stated(const View& view, const Restriction& restriction, const Value& value, Place place) {
  const double stored = value.number().value_or(0);
  if (value.kind() != Value::Kind::kReal || !restriction.is_borderline(stored)) return restriction.accepts(value);
  const Statement statement = view.statement(place.ref).value_or(Statement());
  for (const Statement::Attribute& attribute : statement.attributes) {
    if (const std::optional<double> number = unrounded(attribute.value, stored)) {
      return restriction.accepts(Value::of_real(*number, value.type()));
    }
  }
  return restriction.accepts(value);
}

std::string described_value(const Value& value) {
  constexpr size_t kMostBytes = 200;
  if (value.kind() == Value::Kind::kText) return in_quotes(value.text());
  const std::string text = text_with_unit(value);
  return text.size() > kMostBytes ? std::string(utf8_prefix(text, kMostBytes)) + "..." : text;
}

}  // namespace bimq::ids
