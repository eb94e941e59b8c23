#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "query/selection.hpp"
#include "query/selector/syntax.hpp"

namespace bimq::selector {

// The candidates that a selector chooses, by id. A chain that names no class or id starts from `usual`.
std::vector<ElementId> choose(const View& view, std::span<const Chain> chains, std::span<const ElementId> candidates,
                              const Selection& usual, Answer& answer);

}  // namespace bimq::selector
