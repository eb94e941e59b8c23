#pragma once

#include <memory>

#include "base/bytes.hpp"
#include "model/model.hpp"
#include "step/scanner.hpp"

namespace bimq {

struct OpenOptions {
  step::ScanOptions scan;
};

// Tells the format from the content, and reads as much as every query needs. Throws an input error for a file that is
// no model, or is damaged.
std::shared_ptr<const Model> open_model(std::shared_ptr<const Bytes> file, const OpenOptions& options = {});

}  // namespace bimq
