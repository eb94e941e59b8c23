#pragma once

#include <memory>

#include "model/model.hpp"
#include "sources/ifc/transcript.hpp"
#include "step/scanner.hpp"

namespace bimq::ifc {

// Reads IFC in STEP form.
std::shared_ptr<const Model> read_model(std::shared_ptr<const Bytes> file, const step::ScanOptions& options,
                                        std::shared_ptr<const Transcript> transcript = nullptr);

}  // namespace bimq::ifc
