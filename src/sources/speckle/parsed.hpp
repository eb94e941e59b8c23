#pragma once

#include <string>
#include <vector>

#include "sources/json/tree.hpp"

namespace bimq::speckle {

// A child that is written out within a large object.
struct Hole {
  Extent extent;
  uint64_t line_breaks = 0;

  [[nodiscard]] std::string id() const { return "at byte " + std::to_string(extent.offset); }
};

struct Located {
  Extent extent;
  uint64_t line = 0;
  const std::vector<Hole>* holes = nullptr;  // In file order.
};

// One object, with a reference in each of its holes, so that it is parsed without its descendants.
class Parsed {
 public:
  // Ends the life of the values that it gave before.
  const json::Value& load(const Bytes& file, const Located& located);
  // Where one of those values is in the file.
  Located locate(const json::Value& value);

 private:
  // From this offset in the parsed text on, the file's offsets are larger by that much.
  struct Shift {
    uint64_t from;
    uint64_t by;
  };

  [[nodiscard]] uint64_t in_file(uint64_t offset) const;

  json::Tree tree_;
  Located located_;
  std::string text_;
  std::vector<Shift> shifts_;
};

}  // namespace bimq::speckle
