#pragma once

#include <cstdint>

#include "sources/ifc/decoder.hpp"

namespace bimq::ifc {

// A property set, quantity set, predefined set (such as a door's lining) or material's set.
const PropertySet* decode_set(Decoder& decoder, const Entity& definition);

// An element's own attributes that hold a value.
const PropertySet* decode_attributes(Decoder& decoder, const Entity& element);

// Stands where the statement at `place` refers to a set that is not there.
const PropertySet* missing_set(Decoder& decoder, Place place);

}  // namespace bimq::ifc
