#pragma once

#include "model/joined/roster.hpp"

namespace bimq::joining {

// What the files have in common, and all their notes. The schema is the oldest, since a class that it lacks has to be
// looked for among types.
FileFacts common_facts(std::span<const FileFacts> files);

// Says so if more than one file has rooms of its own, as an engineer's spaces beside the architect's.
void note_rooms(std::span<const Part> parts, const Roster& roster, std::vector<std::string>& notes);

}  // namespace bimq::joining
