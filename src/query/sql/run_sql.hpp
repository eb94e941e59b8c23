#pragma once

#include <string_view>

#include "query/answer.hpp"
#include "query/sql/limits.hpp"

namespace bimq {

// Runs one SELECT over the view. Throws a usage error for a wrong statement or a passed limit, and a Refusal where
// prop() names a withheld field. Any number of threads may call it at once.
Answer run_sql(const View& view, std::string_view query, const SqlLimits& limits = {});

}  // namespace bimq
