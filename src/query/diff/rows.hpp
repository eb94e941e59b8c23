#pragma once

#include <span>

#include "query/answer.hpp"
#include "query/diff/change.hpp"

namespace bimq::diff {

// One row for each change. The differences must outlive the answer.
void list_changes(const Revisions& revisions, std::span<const Difference> differences, Answer& answer);

// Puts each file's position in its revision where the row has its name, which a digest must not depend on.
Datum without_file_names(const Revisions& revisions, Datum row);

// Counts elements: in all, by class and by storey. And for each field, how many it changed on.
Datum totals(const Revisions& revisions, std::span<const Difference> differences, bool with_shapes);

}  // namespace bimq::diff
