#pragma once

#include <functional>

#include "base/datum.hpp"

namespace bimq::cli {

// Runs `work`. If that takes long and standard error is a terminal, shows how far it is on a line that is then wiped.
Datum with_progress(const std::function<Datum()>& work);

}  // namespace bimq::cli
