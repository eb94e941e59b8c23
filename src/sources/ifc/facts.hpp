#pragma once

#include "model/model.hpp"
#include "sources/ifc/decoder.hpp"

namespace bimq::ifc {

FileFacts read_facts(const Decoding& decoding);

}  // namespace bimq::ifc
