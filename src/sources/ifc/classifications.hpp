#pragma once

#include "base/buckets.hpp"
#include "model/material.hpp"
#include "sources/ifc/elements.hpp"

namespace bimq::ifc {

// Nothing if there is no such statement.
std::optional<Classification> read_classification(Decoder& decoder, uint64_t ref);

// By element.
Buckets<Classification> read_classifications(const Decoding& decoding, const ElementTable& table);

}  // namespace bimq::ifc
