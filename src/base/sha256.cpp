#include "base/sha256.hpp"

// The EVP interface loads providers and a configuration file first, which takes longer than a small query.
#define OPENSSL_API_COMPAT 10101
#include <fmt/format.h>
#include <openssl/sha.h>

#include <array>

#include "base/bytes.hpp"

namespace bimq {
namespace {

class Hasher {
 public:
  Hasher() { SHA256_Init(&context_); }

  Hasher& add(std::string_view bytes) {
    SHA256_Update(&context_, bytes.data(), bytes.size());
    return *this;
  }

  std::string finish() {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256_Final(digest.data(), &context_);
    return fmt::format("{:02x}", fmt::join(digest, ""));
  }

 private:
  SHA256_CTX context_{};
};

}  // namespace

std::string sha256(std::string_view bytes) { return Hasher().add(bytes).finish(); }

std::string sha256(const Bytes& bytes) {
  constexpr uint64_t kBlockBytes = 1 << 16;
  Hasher hasher;
  for (uint64_t at = 0; at < bytes.size(); at += kBlockBytes) hasher.add(bytes.slice(at, kBlockBytes));
  return hasher.finish();
}

}  // namespace bimq
