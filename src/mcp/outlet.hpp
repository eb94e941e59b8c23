#pragma once

#include <memory>
#include <string>

namespace bimq::mcp {

struct Reply {
  std::string json;  // Empty if none is due.
  int http_status = 200;
};

// The way back for one message that a transport has received. Any thread may call.
class Outlet {
 public:
  Outlet() = default;
  Outlet(const Outlet&) = delete;
  Outlet& operator=(const Outlet&) = delete;
  virtual ~Outlet() = default;

  virtual void notify(std::string json) = 0;
  // Once, and last.
  virtual void finish(Reply reply) = 0;
};

// To be finished once for each message of a batch. Then it finishes `whole` with a list of the replies.
std::shared_ptr<Outlet> gather_batch(std::shared_ptr<Outlet> whole, size_t messages);

}  // namespace bimq::mcp
