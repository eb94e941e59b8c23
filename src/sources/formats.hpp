#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "model/model.hpp"
#include "sources/open.hpp"

namespace bimq {

struct Format {
  // `start` is the file's first 64 KiB, as they are. It may throw an input error for a variant that is not read.
  bool (*recognises)(const Bytes& file, std::string_view start);
  std::shared_ptr<const Model> (*read)(std::shared_ptr<const Bytes> file, const OpenOptions& options);
  // For a format whose container also holds other things, so that `read` may say that the file is no model.
  bool (*holds_model)(const Bytes& file) = nullptr;
};

// The first that recognises a file reads it.
std::span<const Format> formats();

}  // namespace bimq
