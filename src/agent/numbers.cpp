#include "agent/numbers.hpp"

#include <algorithm>
#include <cmath>

namespace bimq::agent {
namespace {

// How far the true value may lie from what was written.
double margin_of(const Mention& mention, const Mention::Reading& reading) {
  constexpr double kSmallWhole = 20;
  const bool measured = mention.unit || mention.hedged;
  if (mention.kind != Mention::Kind::kNumber && !mention.hedged) return 0;
  // A bare "5" is a count far more often than it is 4.6.
  if (!measured && reading.step == 1 && reading.value < kSmallWhole) return 0;
  // Zeros at the end may be rounding, as long as two digits are left.
  double step = reading.step;
  while (measured && step >= 1 && reading.value >= 100 * step && std::fmod(reading.value, 10 * step) == 0) step *= 10;
  return step / 2;
}

}  // namespace

void Numbers::add(double value) {
  if (std::isfinite(value)) values_.insert(std::abs(value));
}

void Numbers::add(const Mention& mention) {
  for (const Mention::Reading& reading : mention.readings) {
    add(reading.value);
    if (mention.unit) add(mention.unit->to_si(reading.value));
  }
}

void Numbers::add_text(std::string_view text) {
  for (const Mention& mention : find_mentions(text)) add(mention);
}

bool Numbers::has_near(double value, double margin) const {
  value = std::abs(value);
  margin += 1e-11 * value;
  const auto found = values_.lower_bound(value - margin);
  return found != values_.end() && *found <= value + margin;
}

bool Numbers::support(const Mention& mention, std::span<const UserUnit> units_around) const {
  if (mention.unit) units_around = {&*mention.unit, 1};
  for (const Mention::Reading& reading : mention.readings) {
    const double margin = margin_of(mention, reading);
    if (has_near(reading.value, margin)) return true;
    if (mention.kind != Mention::Kind::kNumber) continue;
    for (const UserUnit& unit : units_around) {
      if (has_near(unit.to_si(reading.value), margin * unit.scale)) return true;
      if (unit.offset != 0 && has_near(unit.to_si(-reading.value), margin * unit.scale)) return true;
    }
    // A statement is in its file's units, which are mostly millimetres.
    if (mention.unit && mention.unit->si == "m") {
      const double millimetres = 1000 * mention.unit->to_si(reading.value);
      if (has_near(millimetres, std::min(1000 * margin * mention.unit->scale, millimetres / 200))) return true;
    }
  }
  return false;
}

}  // namespace bimq::agent
