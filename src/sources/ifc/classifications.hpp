#pragma once

#include "base/buckets.hpp"
#include "model/material.hpp"
#include "sources/ifc/elements.hpp"

namespace bimq::ifc {

// By element.
Buckets<Classification> read_classifications(const Decoding& decoding, const ElementTable& table);

}  // namespace bimq::ifc
