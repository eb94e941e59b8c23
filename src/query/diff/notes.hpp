#pragma once

#include "query/answer.hpp"
#include "query/diff/matching.hpp"

namespace bimq::diff {

using Notes = std::vector<std::string>;

// "In the old revision: ...", except for what both say.
Notes by_revision(const Both<Notes>& notes);

// If the ids seem to have been made anew, or the files to be of different buildings.
void note_new_ids(const Revisions& revisions, std::span<const Pair> pairs, Answer& answer);

// What was compared loosely, not at all, or by something other than its id.
void note_limits(const Terms& terms, std::span<const Pair> pairs, Answer& answer);

// Of the flaws in what differs, and in each model as a whole.
Both<Notes> notes_on_flaws(const Revisions& revisions, std::span<const Difference> differences);

}  // namespace bimq::diff
