#pragma once

#include <string_view>

namespace bimq {

std::string_view version();

}  // namespace bimq
