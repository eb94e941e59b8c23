#include "query/ids/restriction.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <charconv>
#include <cmath>

#include "base/ascii.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "query/ids/moment.hpp"

namespace bimq::ids {
namespace {

using Limit = Restriction::Limit;

// By how much a real is outside the standard's tolerance around the wanted one.
double excess(double number, double wanted) {
  constexpr double kTolerance = 1e-6;
  return std::abs(number - wanted) - ((std::abs(wanted) * kTolerance) + kTolerance);
}

// The tolerance's own edge belongs to it, whichever way its decimal digits were rounded to binary.
bool is_close(double number, double wanted) {
  return excess(number, wanted) <= 4 * DBL_EPSILON * std::max(std::abs(number), std::abs(wanted));
}

bool holds(const Limit& limit, double figure) {
  switch (limit.is) {
    case Limit::Is::kAtLeast: return figure >= limit.bound;
    case Limit::Is::kMoreThan: return figure > limit.bound;
    case Limit::Is::kAtMost: return figure <= limit.bound;
    case Limit::Is::kLessThan: return figure < limit.bound;
    case Limit::Is::kExactly: break;
  }
  return figure == limit.bound;
}

double digits_of(double number, Limit::On which) {
  std::array<char, 400> buffer{};  // Holds any double without an exponent.
  const std::string_view text(buffer.data(),
                              std::to_chars(buffer.begin(), buffer.end(), number, std::chars_format::fixed).ptr);
  const size_t start = which == Limit::On::kFractionDigits ? text.find('.') : text.find_first_not_of("-0");
  return static_cast<double>(std::ranges::count_if(text.substr(std::min(start, text.size())), is_digit));
}

bool accepts_number(const Restriction& restriction, const Value& value, double number) {
  const auto is_choice = [&] {
    if (value.kind() == Value::Kind::kInteger && value.type().name.ends_with("Integer")) {
      return std::ranges::count(restriction.whole_choices, number) > 0;
    }
    const bool is_count = value.kind() == Value::Kind::kInteger && value.type().name != "IfcReal";
    return std::ranges::any_of(restriction.real_choices,
                               [&](double wanted) { return is_count ? number == wanted : is_close(number, wanted); });
  };
  if (!restriction.patterns.empty() || (restriction.is_finite() && !is_choice())) return false;
  return std::ranges::all_of(restriction.limits, [&](const Limit& limit) {
    if (limit.on == Limit::On::kLength || is_moment(restriction.base)) return false;
    return holds(limit, limit.on == Limit::On::kValue ? number : digits_of(number, limit.on));
  });
}

}  // namespace

void Restriction::index_choices() {
  sorted_choices = choices;
  std::ranges::sort(sorted_choices);
  for (const std::string& choice : choices) {
    const std::optional<double> number = parse_real(trim(choice));
    if (number) real_choices.push_back(*number);
    if (number && parse_integer(trim(choice))) whole_choices.push_back(*number);
  }
}

bool Restriction::accepts(std::string_view text) const {
  if (choices.size() == 1 ? choices[0] != text : is_finite() && !std::ranges::binary_search(sorted_choices, text)) {
    return false;
  }
  const auto matches = [&](const XsdPattern& pattern) { return pattern.matches(text); };
  if (!patterns.empty() && std::ranges::none_of(patterns, matches)) return false;
  return std::ranges::all_of(limits, [&](const Limit& limit) {
    if (limit.on == Limit::On::kLength) {
      const auto starts_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
      return holds(limit, static_cast<double>(std::ranges::count_if(text, starts_character)));
    }
    const std::optional<double> moment = is_moment(base) ? parse_moment(base, text) : std::nullopt;
    return limit.on == Limit::On::kValue && moment && holds(limit, *moment);
  });
}

bool Restriction::accepts(const Value& value) const {
  if (const std::optional<double> number = value.number()) return accepts_number(*this, value, *number);
  if (const std::optional<bool> flag = value.boolean()) {
    const auto offers = [&](std::string_view text) { return std::ranges::binary_search(sorted_choices, text); };
    return patterns.empty() && limits.empty() &&
           (!is_finite() || offers(*flag ? "true" : "false") || offers(*flag ? "1" : "0"));
  }
  return value.kind() == Value::Kind::kText && accepts(value.text());
}

bool Restriction::is_borderline(double number) const {
  constexpr double kRounding = 1e-11;
  return std::ranges::any_of(
      real_choices, [&](double wanted) { return std::abs(excess(number, wanted)) <= std::abs(number) * kRounding; });
}

bool Restriction::has_floor() const {
  return std::ranges::any_of(limits, [](const Limit& limit) {
    return limit.on == Limit::On::kValue && (limit.is == Limit::Is::kAtLeast || limit.is == Limit::Is::kMoreThan);
  });
}

bool Restriction::has_ceiling() const {
  return std::ranges::any_of(limits, [](const Limit& limit) {
    return limit.on == Limit::On::kValue && (limit.is == Limit::Is::kAtMost || limit.is == Limit::Is::kLessThan);
  });
}

std::string Restriction::described() const {
  constexpr size_t kMostShown = 8;
  constexpr std::array kRelations = {"at least", "more than", "at most", "less than", "exactly"};
  constexpr std::array kMeasures = {"", " characters long", " digits long", " decimals long"};
  std::vector<std::string> parts;
  std::vector<std::string> items;
  for (const std::string& choice : choices) items.push_back(in_quotes(choice));
  if (is_finite()) parts.push_back((items.size() > 1 ? "one of " : "") + join_some(items, kMostShown));
  items.clear();
  for (const XsdPattern& pattern : patterns) items.push_back("/" + pattern.expression() + "/");
  if (!items.empty()) parts.push_back("like " + join(items, " or "));
  for (const Limit& limit : limits) {
    parts.push_back(fmt::format("{} {}{}", kRelations.at(static_cast<size_t>(limit.is)), limit.written,
                                kMeasures.at(static_cast<size_t>(limit.on))));
  }
  return parts.empty() ? "anything" : join(parts, " and ");
}

}  // namespace bimq::ids
