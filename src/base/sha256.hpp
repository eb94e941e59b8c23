#pragma once

#include <string>
#include <string_view>

namespace bimq {

class Bytes;

// 64 lower-case hexadecimal digits.
std::string sha256(std::string_view bytes);
std::string sha256(const Bytes& bytes);

}  // namespace bimq
