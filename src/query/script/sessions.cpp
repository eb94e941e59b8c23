#include "query/script/sessions.hpp"

#include <algorithm>

#include "base/activity.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "query/script/interpreter.hpp"

namespace bimq {
namespace {

constexpr size_t kLongestName = 100;
constexpr size_t kRememberedLosses = 256;

}  // namespace

struct ScriptSessions::Session {
  Session(std::string named, const View& seen, const ScriptSessions& owner)
      : name(std::move(named)), view(seen.identity()), interpreter(owner.limits_, owner.library_) {}

  const std::string name;
  const std::weak_ptr<const void> view;
  Interpreter interpreter;  // For the call that set `busy`.
  bool busy = false;
  size_t bytes = 0;
};

void ScriptSessions::drop(const std::shared_ptr<Session>& session, std::string_view cause) {
  losses_.push_front({session->name, cause});
  if (losses_.size() > kRememberedLosses) losses_.pop_back();
  sessions_.remove(session);
}

void ScriptSessions::drop_excess() {
  size_t count = 0;
  size_t bytes = 0;
  for (const std::shared_ptr<Session>& session : std::vector(sessions_.begin(), sessions_.end())) {
    if (session->view.expired()) {
      drop(session, "its model was unloaded or has changed");
    } else if (count > 0 && !session->busy &&
               (count >= limits_.sessions || bytes + session->bytes > limits_.memory_bytes)) {
      drop(session, "newer sessions took its room");
    } else {
      ++count;
      bytes += session->bytes;
    }
  }
}

std::shared_ptr<ScriptSessions::Session> ScriptSessions::enter(const View& view, const std::string& name,
                                                               std::string& note) {
  std::unique_lock lock(mutex_);
  const auto find = [&] {
    return std::ranges::find_if(sessions_, [&](const std::shared_ptr<Session>& one) {
      return one->name == name && one->view.lock() == view.identity().lock();
    });
  };
  const auto must_wait = [&] {
    if (const auto found = find(); found != sessions_.end()) return (*found)->busy;
    return static_cast<size_t>(std::ranges::count_if(sessions_, &Session::busy)) >= limits_.sessions;
  };
  // Nothing signals a cancellation, so this wakes now and then to look.
  for (; must_wait(); left_.wait_for(lock, std::chrono::milliseconds(20))) Activity::checkpoint();

  drop_excess();
  if (const auto found = find(); found != sessions_.end()) {
    sessions_.splice(sessions_.begin(), sessions_, found);
  } else {
    std::string_view cause;
    if (std::ranges::count(sessions_, name, &Session::name) > 0) cause = "its globals belong to another model";
    if (const auto loss = std::ranges::find(losses_, name, &Loss::name); loss != losses_.end()) cause = loss->cause;
    std::erase_if(losses_, [&](const Loss& loss) { return loss.name == name; });
    if (!cause.empty()) note = fmt::format("The session {} starts afresh: {}.", in_quotes(name), cause);
    sessions_.push_front(std::make_shared<Session>(name, view, *this));
  }
  sessions_.front()->busy = true;
  return sessions_.front();
}

void ScriptSessions::leave(const std::shared_ptr<Session>& session) {
  const size_t bytes = session->interpreter.settle();
  const std::scoped_lock lock(mutex_);
  session->busy = false;
  session->bytes = bytes;
  left_.notify_all();
  if (session->interpreter.ran_out_of_memory()) drop(session, "it ran out of memory");
  drop_excess();
}

Answer ScriptSessions::run(const View& view, const std::string& name, std::string_view code) {
  if (name.size() > kLongestName) throw usage_error("a session's name has at most {} bytes", kLongestName);
  std::string note;
  const std::shared_ptr<Session> session = enter(view, name, note);
  Answer answer;
  try {
    answer = session->interpreter.run(view, code);
  } catch (const Error& error) {
    leave(session);
    // The lost globals are the likely cause.
    if (note.empty() || error.kind() != ErrorKind::kUsage) throw;
    throw usage_error("{}\n{}", error.what(), note);
  } catch (...) {
    leave(session);
    throw;
  }
  leave(session);
  if (!note.empty()) answer.notes.insert(answer.notes.begin(), note);
  return answer;
}

}  // namespace bimq
