#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "sources/json/value.hpp"

namespace bimq::json {

// How many bytes past the end of its text the parser may read.
inline constexpr size_t kPadding = 64;

class TreeBuilder;

// One parsed value of a file. For one thread at a time. Using it again is quicker than making another, and ends the
// life of the values that it gave before. What is not JSON, or is nested too deeply, is an input error with its line.
class Tree {
 public:
  Tree();
  Tree(const Tree&) = delete;
  Tree& operator=(const Tree&) = delete;
  ~Tree();

  // Reads a value again, from its extent(). `line` is the one that it starts on.
  const Value& load(const Bytes& file, Extent extent, uint64_t line = 1);
  // `text` is at `offset` in `file`. It is followed by kPadding readable bytes, and outlives the values.
  const Value& parse(std::string_view text, const Bytes& file, uint64_t offset, uint64_t line);

  // Where a value of this tree starts. It takes time in the distance from the value last asked about.
  uint64_t line_of(const Value& value);

 private:
  std::unique_ptr<TreeBuilder> builder_;
  std::string loaded_;
};

uint64_t count_lines(std::string_view text);
// The cause of that error.
std::string nested_too_deeply();

}  // namespace bimq::json
