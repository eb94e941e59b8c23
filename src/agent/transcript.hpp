#pragma once

#include <string>

#include "agent/outcome.hpp"
#include "workspace/pinned_model.hpp"

// A transcript is JSON; docs/ask.md describes it. Every version that was released must stay readable.
namespace bimq::agent {

struct Provenance {
  std::vector<std::string> model_paths;
  std::string policy_path;  // Empty if there is none.
  std::string llm;
};

// With no question yet.
Datum start_transcript(const PinnedModel& model, const Provenance& provenance, const Method& method,
                       const Finding& summary);
void add_to_transcript(Datum& transcript, const Outcome& outcome);

// Throws an input error unless it is a transcript that this release can read.
Datum read_transcript(const std::string& path);
// As it was, with its Lua tools.
Method method_of(const Datum& transcript);

// {tool, arguments} with {total, digest, content} or {error}.
Datum record_of(const Finding& finding);

std::string hash_of_file(const std::string& path);

}  // namespace bimq::agent
