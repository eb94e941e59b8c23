#pragma once

#include <vector>

#include "query/selection.hpp"
#include "query/selector/syntax.hpp"

namespace bimq::selector {

// For each element of the selection, whether a facet that has an operator holds. Notes what had no value.
std::vector<bool> test_facet(const View& view, const Facet& facet, const Selection& selection, Answer& answer);

}  // namespace bimq::selector
