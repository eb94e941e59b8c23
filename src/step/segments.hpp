#pragma once

#include <vector>

#include "step/scanner.hpp"

namespace bimq::step {

// A place between two statements.
struct Position {
  uint64_t offset = 0;
  uint64_t line = 1;
};

// Scans from `start` to the end keyword on all threads, and gives the segments in file order with true line numbers.
// Throws the file's first fault.
//
// A thread cannot know whether its stretch begins inside a string or comment, so it guesses a statement's start. A
// guess counts only if the stretch before it ends exactly there; any other stretch is scanned again.
std::vector<Segment> scan_segments(const Bytes& file, Position start, const Classifier& classify,
                                   const ScanOptions& options, Arena& arena);

}  // namespace bimq::step
