#include "query/ids/moment.hpp"

#include <re2/re2.h>

#include <array>
#include <chrono>
#include <string>

#include "base/numbers.hpp"

namespace bimq::ids {
namespace {

constexpr double kHour = 3600;
constexpr double kDay = 24 * kHour;
constexpr double kYear = 365.2425 * kDay;

double number(const std::string& digits) { return parse_real(digits).value_or(0); }

std::optional<double> parse_duration(std::string_view text) {
  static const RE2 kForm(R"((-?)P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+\.?\d*)S)?)?)");
  constexpr std::array kSeconds = {kYear, kYear / 12, kDay, kHour, 60.0, 1.0};
  std::string sign;
  std::array<std::string, kSeconds.size()> parts;
  auto& [years, months, days, hours, minutes, seconds] = parts;
  if (text.ends_with('P') || text.ends_with('T') ||
      !RE2::FullMatch(text, kForm, &sign, &years, &months, &days, &hours, &minutes, &seconds)) {
    return std::nullopt;
  }
  double total = 0;
  for (size_t at = 0; at < parts.size(); ++at) total += number(parts.at(at)) * kSeconds.at(at);
  return sign.empty() ? total : -total;
}

}  // namespace

std::optional<double> parse_moment(std::string_view base, std::string_view text) {
  if (base == "duration") return parse_duration(text);
  static const RE2 kForm(
      R"((?:(\d{4})-(\d\d)-(\d\d))?T?(?:(\d\d):(\d\d):(\d\d(?:\.\d+)?))?(?:Z|([+-])(\d\d):(\d\d))?)");
  std::array<std::string, 9> parts;
  auto& [year, month, day, hour, minute, second, sign, zone_hours, zone_minutes] = parts;
  if (!RE2::FullMatch(text, kForm, &year, &month, &day, &hour, &minute, &second, &sign, &zone_hours, &zone_minutes) ||
      year.empty() != (base == "time") || hour.empty() != (base == "date")) {
    return std::nullopt;
  }
  const double zone = ((number(zone_hours) * kHour) + (number(zone_minutes) * 60)) * (sign == "-" ? -1 : 1);
  const double time = (number(hour) * kHour) + (number(minute) * 60) + number(second) - zone;
  if (year.empty()) return time;
  const std::chrono::year_month_day date = std::chrono::year(static_cast<int>(number(year))) /
                                           static_cast<int>(number(month)) / static_cast<int>(number(day));
  if (!date.ok()) return std::nullopt;
  return (static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) * kDay) + time;
}

}  // namespace bimq::ids
