#pragma once

#include <condition_variable>
#include <deque>
#include <list>
#include <memory>
#include <mutex>
#include <string>

#include "query/answer.hpp"
#include "query/script/limits.hpp"
#include "query/script/toolbox.hpp"

namespace bimq {

// The Lua states that one client keeps between calls, by name and model. Any thread may call; the calls of one session
// take turns. It holds no model in memory.
class ScriptSessions {
 public:
  explicit ScriptSessions(const ScriptLimits& limits = {}, ScriptLibrary library = {})
      : limits_(limits), library_(std::move(library)) {}

  // Starts the session if there is none, with a note if one of that name was lost.
  Answer run(const View& view, const std::string& name, std::string_view code);

  [[nodiscard]] const ScriptLimits& limits() const { return limits_; }
  [[nodiscard]] const ScriptLibrary& library() const { return library_; }

 private:
  struct Session;
  struct Loss {
    std::string name;
    std::string_view cause;
  };

  std::shared_ptr<Session> enter(const View& view, const std::string& name, std::string& note);
  void leave(const std::shared_ptr<Session>& session);
  // These two need the lock.
  void drop(const std::shared_ptr<Session>& session, std::string_view cause);
  void drop_excess();

  ScriptLimits limits_;
  ScriptLibrary library_;
  std::mutex mutex_;
  std::condition_variable left_;
  std::list<std::shared_ptr<Session>> sessions_;  // The one used last comes first.
  std::deque<Loss> losses_;
};

}  // namespace bimq
