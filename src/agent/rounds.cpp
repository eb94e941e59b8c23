#include "agent/rounds.hpp"

#include <re2/re2.h>

#include <algorithm>

namespace bimq::agent {
namespace {

constexpr size_t kMostCallsInStep = 32;
constexpr size_t kMostSearches = 5;

constexpr std::string_view kSearchFirst =
    "First call `docs`, up to five times in one reply, for what you will need. Nothing else is run in that reply.";
constexpr std::string_view kOneScript =
    "You have one call, of `run` or `sql`, and no second try. Make it give all that the answer needs.";

// `only` is the one tool that may be called, if there is just one.
void allow_first(size_t room, std::vector<llm::Call>& calls, std::string_view only = {}) {
  for (llm::Call& call : calls) {
    if (room > 0 && (only.empty() || call.name == only)) {
      --room;
    } else {
      call.fault = "not run: this reply has more calls than are allowed";
    }
  }
}

}  // namespace

Rounds::Rounds(const Method& method) {
  if (method.mode != Mode::kAdaptive) next_ = method.reads_docs_first() ? Round::kSearches : Round::kScript;
}

std::string_view Rounds::instruction() const {
  if (next_ == Round::kSearches) return kSearchFirst;
  return next_ == Round::kScript ? kOneScript : "";
}

void Rounds::admit(std::vector<llm::Call>& calls) {
  if (next_ == Round::kFree) return allow_first(kMostCallsInStep, calls);
  if (next_ == Round::kSearches && std::ranges::count(calls, "docs", &llm::Call::name) > 0) {
    allow_first(kMostSearches, calls, "docs");
    next_ = Round::kScript;
  } else {
    allow_first(1, calls);
    next_ = Round::kNone;
  }
}

std::optional<llm::Call> Rounds::admit_written_script(const std::string& text) {
  static const RE2 kBlock(R"((?s)```(lua|sql)\s*\n(.*?)```)");
  std::string language;
  std::string code;
  if (next_ == Round::kFree || !RE2::PartialMatch(text, kBlock, &language, &code)) return std::nullopt;
  next_ = Round::kNone;
  return llm::Call{.name = language == "lua" ? "run" : "sql",
                   .arguments = Datum::object().set(language == "lua" ? "code" : "query", code)};
}

}  // namespace bimq::agent
