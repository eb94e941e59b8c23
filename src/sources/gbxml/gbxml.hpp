#pragma once

#include "sources/open.hpp"

// Green Building XML, the model that design tools hand to energy analysis.
namespace bimq::gbxml {

bool recognises(const Bytes& file, std::string_view start);
std::shared_ptr<const Model> read_model(std::shared_ptr<const Bytes> file, const OpenOptions& options);

}  // namespace bimq::gbxml
