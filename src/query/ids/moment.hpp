#pragma once

#include <optional>
#include <string_view>

namespace bimq::ids {

// An xs:date, xs:dateTime, xs:time or xs:duration as seconds, which put those of one type in order. With no zone it is
// taken as UTC. A duration's year and month have their mean lengths.
std::optional<double> parse_moment(std::string_view base, std::string_view text);

inline bool is_moment(std::string_view base) {
  return base == "date" || base == "dateTime" || base == "time" || base == "duration";
}

}  // namespace bimq::ids
