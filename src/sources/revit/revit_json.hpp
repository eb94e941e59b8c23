#pragma once

#include "sources/formats.hpp"

// The layout that integrations/revit/bimq-revit.schema.json defines.
namespace bimq::revit {

bool recognises(const Bytes& file, std::string_view start);
std::shared_ptr<const Model> read(std::shared_ptr<const Bytes> file, const OpenOptions& options);

}  // namespace bimq::revit
