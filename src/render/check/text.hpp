#pragma once

#include <string>

#include "base/datum.hpp"

namespace bimq {

// A reply of `check` for a terminal: each specification, and under each failed requirement up to `most` elements.
std::string render_check_text(const Datum& reply, size_t most);

}  // namespace bimq
