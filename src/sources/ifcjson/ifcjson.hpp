#pragma once

#include "sources/open.hpp"

// ifcJSON 4. Its objects are written out as STEP statements for the IFC reader, so that IFC's rules exist once.
namespace bimq::ifcjson {

bool recognises(const Bytes& file, std::string_view start);
std::shared_ptr<const Model> read(std::shared_ptr<const Bytes> file, const OpenOptions& options);

}  // namespace bimq::ifcjson
