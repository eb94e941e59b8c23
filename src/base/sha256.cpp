#include "base/sha256.hpp"

// The EVP interface loads providers and a configuration file first, which takes longer than a small query.
#define OPENSSL_API_COMPAT 10101
#include <fmt/format.h>
#include <openssl/sha.h>

#include <array>

namespace bimq {

std::string sha256(std::string_view bytes) {
  SHA256_CTX context;
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256_Init(&context);
  SHA256_Update(&context, bytes.data(), bytes.size());
  SHA256_Final(digest.data(), &context);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace bimq
