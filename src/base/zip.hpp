#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/bytes.hpp"

struct zip;

namespace bimq {

// A zip archive, for one thread at a time.
class ZipArchive {
 public:
  struct Member {
    std::string name;
    uint64_t index = 0;
    uint64_t size = 0;  // Unpacked, as the archive claims; unpack() holds it to that.
  };

  static bool recognises(std::string_view start) { return start.starts_with("PK\x03\x04"); }

  explicit ZipArchive(const Bytes& packed);

  [[nodiscard]] std::vector<Member> members() const;
  // Refuses a member that is past the limits on size and packing ratio.
  [[nodiscard]] std::string unpack(const Member& member) const;

 private:
  [[noreturn]] void fail(std::string_view cause) const;

  std::string name_;
  std::string content_;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
};

}  // namespace bimq
