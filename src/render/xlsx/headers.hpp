#pragma once

#include <string>

#include "base/datum.hpp"

namespace bimq {

// "sum (m3)" if the reply gives one unit for all the numbers in that column of `rows`, else the column's name.
std::string header_of(const Datum& reply, const Datum::List& rows, const std::string& column);

}  // namespace bimq
