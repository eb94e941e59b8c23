#pragma once

#include "model/censor.hpp"
#include "model/facts.hpp"
#include "sources/ifc/decoder.hpp"

namespace bimq::ifc {

// The statement as written, read as `ifc_class`. With a censor it is written anew if anything in it has to go.
Statement read_statement(const Decoding& decoding, const step::Entry& entry, const schema::Class& ifc_class,
                         const Censor* censor);

}  // namespace bimq::ifc
