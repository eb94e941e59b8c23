#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace bimq {

// What was wrong with a statement, and was repaired or worked around. A flaw stays on what it was found in, so that an
// answer notes just those that it met, whatever was read before.
enum class Flaw : uint8_t {
  kDuplicateId,
  kInvalidId,
  kUnknownClass,
  kLegacyEncoding,
  kNonFinite,
  kMissingReference,
  kCycle,
  kSeveralContainers,
  kSeveralTypes,
  kAssumedUnit,
  kUnknownUnit,
  kFilesDisagree,
};
inline constexpr size_t kFlawKinds = 12;

class Flaws {
 public:
  void add(Flaw flaw) { bits_ |= bit(flaw); }
  void add(Flaws others) { bits_ |= others.bits_; }
  void remove(Flaw flaw) { bits_ &= ~bit(flaw); }
  [[nodiscard]] bool has(Flaw flaw) const { return (bits_ & bit(flaw)) != 0; }
  [[nodiscard]] bool any() const { return bits_ != 0; }

 private:
  static uint16_t bit(Flaw flaw) { return 1U << static_cast<unsigned>(flaw); }

  uint16_t bits_ = 0;
};

// Where a statement is.
struct Place {
  uint64_t ref = 0;
  uint32_t line = 0;

  auto operator<=>(const Place&) const = default;
};

// Collects flaws, and words one note for each kind.
class FlawTally {
 public:
  void add(Flaws flaws, Place place) {
    if (flaws.any()) found_.push_back({flaws, place});
  }
  void add(const FlawTally& other) { found_.insert(found_.end(), other.found_.begin(), other.found_.end()); }
  // `where` words a place. `ifc` chooses IFC's words, GlobalId and statement, over id and record.
  [[nodiscard]] std::vector<std::string> notes(const std::function<std::string(Place)>& where, bool ifc) const;

 private:
  struct Found {
    Flaws flaws;
    Place place;
  };

  std::vector<Found> found_;
};

}  // namespace bimq
