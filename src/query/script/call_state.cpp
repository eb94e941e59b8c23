#include "query/script/call_state.hpp"

#include <algorithm>

#include "policy/refusal.hpp"

namespace bimq::lua {
namespace {

constexpr size_t kMostNotes = 30;
constexpr size_t kRememberedErrors = 64;
constexpr size_t kCachedStatementBytes = 256 * size_t{1024};

// Each coroutine starts with a copy of the main thread's extra space, so that holds where the pointer is.
CallState*& slot_of(lua_State* state) { return **static_cast<CallState***>(lua_getextraspace(state)); }

}  // namespace

CallState::CallState(lua_State* state, const View& seen, const ScriptLimits& limits)
    : view(seen), output(limits.output_bytes), fields(seen), slot_(slot_of(state)) {
  slot_ = this;
}

CallState::~CallState() { slot_ = nullptr; }

CallState& CallState::of(lua_State* state) { return *slot_of(state); }

void CallState::note(std::string text) {
  if (std::ranges::count(notes_, text) > 0) return;
  notes_left_out_ = notes_.size() == kMostNotes;
  if (!notes_left_out_) notes_.push_back(std::move(text));
}

void CallState::take_notes(const Answer& answer, std::string_view prefix) {
  for (const std::string& text : notes_of(view, answer)) note(fmt::format("{}: {}", prefix, text));
}

void CallState::add_flaws(Flaws flaws, Place place) {
  if (flaws.any()) flaws_[place].add(flaws);
}

std::vector<std::string> CallState::notes() const {
  Answer all{.notes = notes_};
  if (notes_left_out_) all.note("The script's calls made more than {} notes; each result has its own.", kMostNotes);
  if (met_raw_numbers) all.note("An entity's numbers are as written, in the file's own units; an element's are SI.");
  for (const auto& [place, flaws] : flaws_) all.flaws.add(flaws, place);
  fields.report(all);
  return notes_of(view, all);
}

void CallState::remember(const Error& error) {
  const auto* refusal = dynamic_cast<const Refusal*>(&error);
  raised_.push_front({error.what(), error.kind(), refusal != nullptr ? refusal->rule() : ""});
  if (raised_.size() > kRememberedErrors) raised_.pop_back();
}

const CallState::Raised* CallState::raised_as(std::string_view message) const {
  const auto found = std::ranges::find_if(raised_, [&](const Raised& one) { return message.ends_with(one.message); });
  return found != raised_.end() ? &*found : nullptr;
}

const Statement* CallState::statement(uint64_t ref) {
  if (const auto known = statements_.find(ref); known != statements_.end()) return &known->second;
  std::optional<Statement> found = view.statement(ref);
  if (!found) return nullptr;
  if (statement_bytes_ > kCachedStatementBytes) {
    statements_.clear();
    statement_bytes_ = 0;
  }
  statement_bytes_ += found->text.size();
  return &statements_.emplace(ref, std::move(*found)).first->second;
}

const ClassFilter& CallState::class_filter(std::string_view name) {
  return class_filters_.try_emplace(schema::Term(name).hash(), view, std::array{std::string(name)}, true).first->second;
}

std::vector<std::string> notes_of(const View& view, const Answer& answer) {
  std::vector<std::string> notes = answer.notes;
  std::ranges::copy(view.notes_on(answer.flaws), std::back_inserter(notes));
  return notes;
}

}  // namespace bimq::lua
