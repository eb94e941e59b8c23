#pragma once

#include <cstddef>
#include <cstdint>

// Past each of these bimq refuses, or says what it cut. docs/limits.md lists them for users.
namespace bimq::limits {

inline constexpr uint64_t kMiB = 1024ULL * 1024;
inline constexpr uint64_t kGiB = 1024 * kMiB;

inline constexpr uint64_t kFileBytes = 256 * kGiB;
inline constexpr uint64_t kStatementBytes = 2 * kGiB;
inline constexpr uint64_t kUnpackedBytes = 8 * kGiB;
inline constexpr uint64_t kPackingRatio = 200;  // Real models pack 5 to 20 times.
inline constexpr size_t kJoinedFiles = 128;     // Each is held open.
inline constexpr int kNesting = 64;
inline constexpr int kJsonNesting = 256;  // In a model file, where objects hold the objects that they refer to.
inline constexpr uint64_t kJsonItemBytes = 256 * kMiB;
inline constexpr size_t kPropertiesPerSet = 1'000'000;

// Counts, not seconds, so that a shape is refused on every machine or on none.
inline constexpr size_t kShapePoints = 16'000'000;
inline constexpr size_t kShapeSteps = 60'000'000;   // Statements read and points made for one element.
inline constexpr size_t kCutSteps = 1'000'000'000;  // Pairs of faces compared in one solid's cuts.

inline constexpr size_t kDefaultRows = 200;
inline constexpr size_t kMaxRows = 1'000'000;
inline constexpr size_t kCitedBytes = kMiB;
inline constexpr size_t kAgentPageBytes = 20'000;  // About 8,000 tokens: ids take 2.5 bytes a token.
inline constexpr size_t kRequestBytes = 4 * kMiB;
inline constexpr size_t kPolicyBytes = kMiB;
inline constexpr size_t kRecordBytes = 256 * kMiB;  // A transcript, or a file of questions, answers or grades.

}  // namespace bimq::limits
