#pragma once

#include "model/joined/part.hpp"

namespace bimq::joining {

// Whether a file has several storeys and no two neighbours are a storey's height apart, as when it declares one unit
// and stores another.
bool has_odd_elevations(const Model& model);

// Of the records of one storey, by file, the first with an elevation; one from a file with odd ones only as a last
// resort.
std::optional<Member> elevation_giver(std::span<const Part> parts, std::span<const Member> records);

}  // namespace bimq::joining
