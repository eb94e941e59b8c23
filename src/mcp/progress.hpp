#pragma once

#include "base/activity.hpp"
#include "base/datum.hpp"
#include "mcp/outlet.hpp"

namespace bimq::mcp {

// Sends what an activity reports as notifications/progress, ten a second at most. Empty unless `token` is one.
Activity::Listener progress_listener(const Datum& token, std::shared_ptr<Outlet> outlet);

}  // namespace bimq::mcp
