#pragma once

#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>

#include "mcp/outlet.hpp"
#include "mcp/protocol.hpp"
#include "mcp/tools.hpp"
#include "mcp/workers.hpp"
#include "query/script/sessions.hpp"

namespace bimq::mcp {

// All that is kept of a client: for a whole stdio connection, but over HTTP only for one request. Its calls keep it
// alive, so it must be made with make_shared.
class Session : public std::enable_shared_from_this<Session> {
 public:
  static constexpr size_t kBatchMessages = 100;

  // `headers` are those of the HTTP request, if this is one.
  Session(const Tools& tools, Workers& workers, std::optional<Headers> headers = {});

  // Takes a message or a batch, from one thread at a time. Tools run on the workers; all else is answered at once.
  void receive(std::string_view text, const std::shared_ptr<Outlet>& outlet);

  // An id that no call in hand has is ignored.
  void cancel(const Datum& id);
  // Cancels the calls that a client gives up by going away: over HTTP, the legacy revisions forbid reading that into
  // it.
  void hang_up();
  // Waits until no more calls than this are unanswered, and their messages took no more than these bytes.
  void wait_until_within(size_t calls, size_t bytes);

 private:
  struct Call;

  void receive_batch(Datum::List messages, size_t bytes, const std::shared_ptr<Outlet>& outlet);
  void dispatch(Request request, size_t bytes, const std::shared_ptr<Outlet>& outlet);
  Reply answer_at_once(const Request& request);
  void start_call(Request request, size_t bytes, const std::shared_ptr<Outlet>& outlet);
  void wait_for_turn(const Call& call);
  Reply answer_call(const Request& request);
  Datum run_primitive(const View& view, const Primitive& primitive, const Arguments& arguments);

  const Tools& tools_;
  Workers& workers_;
  std::optional<Headers> headers_;
  std::string revision_;
  ScriptSessions scripts_;

  std::mutex mutex_;
  std::condition_variable call_ended_;
  std::list<std::shared_ptr<Call>> calls_;
  size_t bytes_ = 0;
};

}  // namespace bimq::mcp
