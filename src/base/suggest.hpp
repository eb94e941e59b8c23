#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bimq {

// The candidates that `word` may have been meant as, best first: a few edits away, or one within the other.
// A candidate such as "Pset_DoorCommon.FireRating" is also tried by what follows its last dot.
std::vector<std::string> nearest(std::string_view word, std::span<const std::string> candidates, size_t most = 3);

// Throws a usage error for an unknown `what` ("parameter"), with the nearest of `known` or, failing that, a list.
[[noreturn]] void fail_unknown(std::string_view what, std::string_view word, std::span<const std::string> known,
                               const std::string& place = {});

}  // namespace bimq
