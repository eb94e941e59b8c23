#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "base/bytes.hpp"
#include "model/model.hpp"
#include "step/scanner.hpp"

namespace bimq {

struct OpenOptions {
  step::ScanOptions scan;
  // Told what an archive's model would unpack to, before it is unpacked. It refuses by throwing.
  std::function<void(uint64_t bytes)> check_unpacked_size;
};

// Whether a file's name ends as those of the formats that bimq reads.
bool has_model_ending(std::string_view name);

// By its content, without reading it all. A model that is damaged, or in a form that bimq only recognises, counts.
bool is_model(const Bytes& file);

// Tells the format from the content, and reads as much as every query needs. Throws an input error for a file that is
// no model, or is damaged.
std::shared_ptr<const Model> open_model(std::shared_ptr<const Bytes> file, const OpenOptions& options = {});

}  // namespace bimq
