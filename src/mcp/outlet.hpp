#pragma once

#include <memory>
#include <string>

#include "base/datum.hpp"

namespace bimq::mcp {

struct Reply {
  std::string json;  // Empty if none is due.
  int http_status = 200;
  bool cancelled = false;       // A request is left without its response.
  bool begins_session = false;  // It is the result of `initialize`.
};

// The way back for one message that a transport has received. Any thread may call.
class Outlet {
 public:
  Outlet() = default;
  Outlet(const Outlet&) = delete;
  Outlet& operator=(const Outlet&) = delete;
  virtual ~Outlet() = default;

  virtual void notify(std::string json) = 0;
  // Passes on that the client cancels a request, which may have come another way.
  virtual void relay_cancellation(const Datum& /*id*/) {}
  // Once, and last.
  virtual void finish(Reply reply) = 0;
};

// To be finished once for each message of a batch. Then it finishes `whole` with a list of the replies.
std::shared_ptr<Outlet> gather_batch(std::shared_ptr<Outlet> whole, size_t messages);

}  // namespace bimq::mcp
