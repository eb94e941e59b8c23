#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// A scanner that shares no code with src/step, and files to try both on.
namespace bimq::test {

struct Instance {
  uint64_t id = 0;
  uint64_t offset = 0;
  uint64_t length = 0;
  uint64_t line = 0;
  std::vector<std::string> keywords;
};

// The instances of a well-formed file, in its order.
std::vector<Instance> scan_plainly(std::string_view file);

// A well-formed file. The seed also chooses its habits, from as plain as an exporter's to awkward throughout.
std::string generate_file(uint64_t seed);

}  // namespace bimq::test
