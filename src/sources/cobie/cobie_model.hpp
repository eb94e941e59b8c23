#pragma once

#include "sources/open.hpp"

namespace bimq::cobie {

// Throws an input error for a workbook that is not COBie.
std::shared_ptr<const Model> read_model(std::shared_ptr<const Bytes> file, const OpenOptions& options);

// For a workbook: whether it is COBie.
bool has_tables(const Bytes& file);

}  // namespace bimq::cobie
