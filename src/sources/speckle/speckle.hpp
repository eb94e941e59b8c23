#pragma once

#include <memory>
#include <string_view>

#include "model/model.hpp"
#include "sources/open.hpp"

// Speckle's objects, saved as a JSON array, as one nested object, or as lines of id, tab and JSON.
namespace bimq::speckle {

bool recognises(const Bytes& file, std::string_view start);
std::shared_ptr<const Model> read(std::shared_ptr<const Bytes> file, const OpenOptions& options);

}  // namespace bimq::speckle
