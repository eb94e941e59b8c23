#include "base/version.hpp"

namespace bimq {

std::string_view version() { return BIMQ_VERSION; }

}  // namespace bimq
