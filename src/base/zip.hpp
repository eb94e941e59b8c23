#pragma once

#include <functional>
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

  // `packed` must outlive it.
  explicit ZipArchive(const Bytes& packed);
  ~ZipArchive();

  [[nodiscard]] std::vector<Member> members() const;
  // Refuses a size that is past the limits on size and packing ratio. `what` opens the error, `advice` ends it.
  void check_size(std::string_view what, uint64_t unpacked, std::string_view advice = {}) const;
  // Each checks the member's size first. Damage may show only after the last block.
  [[nodiscard]] std::string unpack(const Member& member) const;
  void unpack(const Member& member, const std::function<void(std::string_view block)>& take) const;

 private:
  struct Source;

  [[noreturn]] void fail(std::string_view cause) const;

  std::unique_ptr<Source> source_;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
};

}  // namespace bimq
