#include "query/call.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "model/joined/notes.hpp"
#include "policy/policy.hpp"
#include "query/digest.hpp"
#include "query/reply.hpp"
#include "query/script/sessions.hpp"
#include "query/shaping.hpp"

namespace bimq {
namespace {

constexpr auto kPaging = std::to_array<Parameter>({
    {.name = "limit", .kind = Parameter::Kind::kCount, .description = "Rows in a page (200)"},
    {.name = "offset", .kind = Parameter::Kind::kCount, .description = "Rows to skip"},
    {.name = "resume", .description = "Goes on in a list that was cut short, as `more` says"},
});

void complete_notes(const View& view, Answer& answer) {
  std::vector<std::string> all;
  for (const std::vector<std::string>& notes : {answer.notes, view.notes_on(answer.flaws), view.notes()}) {
    for (const std::string& note : notes) {
      if (std::ranges::count(all, note) == 0) all.push_back(note);
    }
  }
  answer.notes = std::move(all);
}

}  // namespace

std::span<const Parameter> paging_parameters() { return kPaging; }

Datum call(const View& view, const Primitive& primitive, const Arguments& arguments, Audience audience,
           ScriptSessions* sessions) {
  if (view.policy() != nullptr) view.policy()->require_query(primitive.query());
  ScriptSessions stateless({.sessions = 0});
  Answer answer = primitive.run != nullptr
                      ? primitive.run(view, arguments)
                      : primitive.run_in_session(view, arguments, sessions != nullptr ? *sessions : stateless);
  shape(view, arguments, answer);
  complete_notes(view, answer);
  const Datum policy = policy_applied(view.policy(), view.elements_withheld());
  const std::string digest = digest_of(primitive.name, answer, policy, FileNames(view));
  if (view.has_several_files()) {  // After the digest, which covers them all as it does the rows off the page.
    if (primitive.name != "model_summary") joining::drop_routine_notes(answer.notes);
    joining::merge_like_notes(view.files(), answer.notes);
  }
  std::ranges::copy(view.remarks(), std::back_inserter(answer.notes));
  Datum reply =
      paged_reply(primitive.query(), answer, arguments, audience, view.policy(), policy).set("digest", digest);
  if (!answer.drawing.is_null()) reply.set("drawing", std::move(answer.drawing));
  return reply;
}

}  // namespace bimq
