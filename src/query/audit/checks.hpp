#pragma once

#include <span>
#include <string>
#include <vector>

#include "query/selection.hpp"

namespace bimq {

struct AuditFinding {
  std::string what;
  std::vector<ElementId> elements;  // By id. A finding with none is dropped.
};

// One kind of fault that real models have.
struct Check {
  std::string_view name;
  std::vector<AuditFinding> (*run)(const View& view, const Selection& selection);
  std::string_view needs;  // Fields with spaces between them. If a policy withholds one, the check cannot be made.
};

// Those that make numbers wrong first.
std::span<const Check> checks();

}  // namespace bimq
