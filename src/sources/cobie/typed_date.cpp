#include "sources/cobie/typed_date.hpp"

#include <fmt/core.h>

#include <array>
#include <chrono>
#include <ctime>
#include <optional>

#include "base/os/text.hpp"
#include "base/sorted.hpp"

namespace bimq::cobie {
namespace {

constexpr std::array kDayLayouts = {"%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d/%m/%Y",  "%m/%d/%Y",
                                    "%d-%m-%Y", "%m-%d-%Y", "%d %b %Y", "%d-%b-%Y", "%b %d, %Y", "%b %d %Y"};
constexpr std::array kTimeLayouts = {"", "T%T", " %T", " %R", " %I:%M:%S %p", " %I:%M %p"};

// What follows the day.
std::optional<std::string> time_in(const char* text) {
  for (const char* layout : kTimeLayouts) {
    std::tm read{};
    if (const char* rest = os::read_time(text, layout, read); rest == nullptr || *rest != '\0') continue;
    const std::string time = fmt::format("T{:02}:{:02}:{:02}", read.tm_hour, read.tm_min, read.tm_sec);
    return time != "T00:00:00" ? time : "";
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> readings_of_date(std::string_view text) {
  const std::string whole(text);
  std::vector<std::string> readings;
  for (const char* layout : kDayLayouts) {
    std::tm read{};
    const char* rest = os::read_time(whole.c_str(), layout, read);
    const int year = read.tm_year + 1900;
    // A year of two digits could be in any place, and of any century.
    if (rest == nullptr || year < 1000 || !(std::chrono::year(year) / (read.tm_mon + 1) / read.tm_mday).ok()) continue;
    if (const std::optional<std::string> time = time_in(rest))
      readings.push_back(fmt::format("{}-{:02}-{:02}{}", year, read.tm_mon + 1, read.tm_mday, *time));
  }
  sort_unique(readings);
  return readings;
}

}  // namespace bimq::cobie
