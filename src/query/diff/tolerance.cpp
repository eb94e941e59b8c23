#include "query/diff/tolerance.hpp"

#include <algorithm>
#include <cmath>

#include "base/ascii.hpp"

namespace bimq::diff {
namespace {

constexpr double kLastStoredDigit = 2e-11;  // Relative, as are the next two.
constexpr double kSeventhDigit = 1e-6;
constexpr double kSixthDigit = 1e-5;
constexpr double kNoise = 1e-9;               // In m, m2, m3 or rad: what an exporter writes for zero.
constexpr double kFourthDecimal = 5e-5;       // Half of it, in m or rad.
constexpr double kFourthDecimalOfFt2 = 5e-6;  // Half of it, in m2. It serves for m3 too.
constexpr double kMostMetres = 5e-4;          // Even a map coordinate is not rounded further.

bool declares_all_units_of(const View& one, const View& other) {
  return std::ranges::all_of(other.files(), [&](const FileFacts* file) {
    return std::ranges::count(one.files(), file->units, &FileFacts::units) > 0;
  });
}

bool is_money(const ValueType& type) {
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  return type.name == "IfcMonetaryMeasure" || (type.unit.size() == 3 && std::ranges::all_of(type.unit, is_capital));
}

}  // namespace

Tolerance::Tolerance(const Revisions& revisions)
    : units_differ_(!declares_all_units_of(revisions.before, revisions.after) ||
                    !declares_all_units_of(revisions.after, revisions.before)) {}

double Tolerance::slack(double size, const ValueType& type) const {
  if (type.unit.empty() || is_money(type)) return size * kLastStoredDigit;
  // A property may name a unit of its own, so some rounding is possible even where the files' units agree.
  const double relative = size * (units_differ_ ? kSixthDigit : kSeventhDigit);
  const double linear = std::max(relative, units_differ_ ? kFourthDecimal : kNoise);
  if (type.unit == "m") return std::min(linear, kMostMetres);
  if (type.unit == "rad") return linear;
  if (type.unit == "m2" || type.unit == "m3") return std::max(relative, units_differ_ ? kFourthDecimalOfFt2 : kNoise);
  return relative;
}

bool Tolerance::same(const Value& before, const Value& after) const {
  if (before == after) return true;
  const std::optional<double> from = before.number();
  const std::optional<double> to = after.number();
  if (from && to) {
    if (before.kind() == Value::Kind::kInteger && after.kind() == Value::Kind::kInteger) return false;
    return before.unit() == after.unit() &&
           std::abs(*from - *to) <= slack(std::max(std::abs(*from), std::abs(*to)), after.type());
  }
  if (before.kind() != after.kind()) return false;
  if (before.kind() == Value::Kind::kText) return without_ref(before) == without_ref(after);
  return !before.items().empty() &&
         std::ranges::equal(before.items(), after.items(), [&](const Value& a, const Value& b) { return same(a, b); });
}

std::string_view without_ref(const Value& text) {
  const std::string_view all = text.text();
  if (!text.type().name.empty() || !all.starts_with("Ifc")) return all;
  const size_t space = std::min(all.find(' '), all.size());
  const bool refers = all.substr(space).starts_with(" #") && std::ranges::all_of(all.substr(space + 2), is_digit);
  return refers ? all.substr(0, space) : all;
}

}  // namespace bimq::diff
