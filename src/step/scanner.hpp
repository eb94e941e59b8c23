#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/arena.hpp"
#include "base/bytes.hpp"
#include "step/entry.hpp"
#include "step/head.hpp"
#include "step/kernel.hpp"

namespace bimq::step {

inline constexpr std::string_view kEndKeyword = "END-ISO-10303-21";

struct ScanOptions {
  size_t block_bytes = 128UL * 1024;  // Read at a time; stays in the second-level cache.
  size_t segment_bytes = 0;           // Given to a thread at a time; 0 chooses by the file's size.
  size_t kernel = 0;                  // Which of kernels().
};

// A statement without an id, such as "ENDSEC;".
struct Marker {
  std::string keyword;
  Entry entry;
};

// What one stretch of the file holds. Lines count from 0 at its start.
struct Segment {
  struct Fault {
    std::string cause;
    uint64_t line = 0;
  };

  uint64_t end = 0;  // After its last whole statement.
  uint64_t lines = 0;
  uint64_t statements = 0;
  std::span<Entry> entries;  // By id, then offset.
  std::span<Listed> listed;
  std::span<uint16_t> listed_kinds;
  std::vector<Marker> markers;
  std::optional<Fault> fault;
  bool reached_end_keyword = false;
};

// Finds the statements in a stretch of the file, block by block. For one thread at a time.
class Scanner {
 public:
  enum class Overrun : bool { kNo, kYes };

  Scanner(const Bytes& file, const Classifier& classify, const ScanOptions& options, Arena& arena);

  // `begin` follows a statement. With overrun it goes on to the first statement that ends at or past `limit`.
  Segment scan(uint64_t begin, uint64_t limit, Overrun overrun);

 private:
  [[nodiscard]] bool stopped() const { return segment_.fault || segment_.reached_end_keyword; }
  [[nodiscard]] const char* block() const { return buffer_.get() + kPadding; }
  [[nodiscard]] uint64_t line_at(size_t offset) const { return block_line_ + structure_.breaks_before(offset); }

  void take_statements(uint64_t limit);
  void take_plain(const PlainHead& head);
  void take_irregular(uint32_t end);
  void keep(Entry entry, Keep what, const char* text);
  void move_past(uint32_t end);
  Head head_of_next(uint64_t end, std::string& storage, std::string_view& text) const;
  void fail_lexing();
  void fail_truncated();

  const Bytes& file_;
  const Classifier& classify_;
  const Kernel& kernel_;
  size_t block_bytes_;
  ArenaWriter writer_;

  // Not vectors: most of each is never touched, and must not be for the sake of zeroing it.
  std::unique_ptr<char[]> buffer_;
  std::unique_ptr<uint32_t[]> ends_;
  std::unique_ptr<LineWord[]> lines_;
  std::unique_ptr<PlainHead[]> heads_;
  std::unique_ptr<Spellings> spellings_ = std::make_unique<Spellings>();
  std::vector<Entry> entries_;  // Filled by position: push_back would pass each through memory, field by field.
  size_t entry_count_ = 0;
  std::vector<Listed> listed_;
  std::vector<uint16_t> listed_kinds_;

  Structure structure_;
  Segment segment_;
  uint64_t block_offset_ = 0;
  uint64_t block_line_ = 0;
};

}  // namespace bimq::step
