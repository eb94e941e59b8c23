#pragma once

#include <span>
#include <string>
#include <vector>

#include "agent/method.hpp"
#include "llm/chat.hpp"
#include "query/script/sessions.hpp"

namespace bimq::agent {

// One call, and what came of it.
struct Finding {
  std::string tool;
  Datum arguments;
  Datum reply;       // As call() gives it. Null if the call failed or was refused.
  std::string text;  // What the LLM reads: the reply or the cause.

  [[nodiscard]] bool failed() const { return reply.is_null(); }
};

// The tools that a method offers on a View, with one script session. All that reaches the LLM comes through here.
class Explorer {
 public:
  Explorer(const View& view, const Method& method);

  // For the LLM, `abstain` among them.
  [[nodiscard]] std::vector<llm::Tool> tools() const;
  // What the tools' own descriptions leave out.
  [[nodiscard]] std::string guide() const;
  // The Lua tools that a finding's call used, itself or from its script.
  [[nodiscard]] std::vector<std::string> lua_tools_in(const Finding& finding) const;

  // It has failed if the policy does not allow it.
  Finding summary();
  // A finding for each call. They run at once, but scripts in their order. A mistake is a finding and no exception.
  std::vector<Finding> run(std::span<const llm::Call> calls);

 private:
  Finding run_one(const llm::Call& call);
  Finding attempt(const Primitive& primitive, const Datum& arguments);

  const View& view_;
  Method method_;
  std::vector<const Primitive*> offered_;
  std::vector<const Primitive*> only_in_scripts_;
  ScriptSessions scripts_;
};

}  // namespace bimq::agent
