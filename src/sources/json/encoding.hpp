#pragma once

#include <memory>
#include <string>

#include "base/bytes.hpp"

namespace bimq::json {

// The file itself or, if it is UTF-16, a copy in UTF-8 with the same name and lines. Walk and cite what this returns.
std::shared_ptr<const Bytes> as_utf8(std::shared_ptr<const Bytes> file);

// A file's first bytes for telling its format by: as UTF-8, without a byte order mark or leading blanks.
std::string readable_start(const Bytes& file, std::string_view start);

}  // namespace bimq::json
