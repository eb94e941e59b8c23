#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "step/entry.hpp"
#include "step/lexer.hpp"

// The two vectorised passes over a block of the file. Both may read kPadding bytes before and after the block.
namespace bimq::step {

inline constexpr size_t kWordBytes = 64;
inline constexpr size_t kPadding = 2 * kWordBytes;

// The line breaks in 64 bytes.
struct LineWord {
  uint64_t breaks;
  uint64_t before;  // How many the block has before this word.
};

// What the first pass carries from block to block, and what it finds in one.
struct Structure {
  Lexer lexer;
  bool after_carriage_return = false;

  uint32_t* ends = nullptr;  // The offset after each statement's semicolon; room for the block's size and kPadding.
  size_t end_count = 0;
  LineWord* lines = nullptr;  // One for each word, and one more.

  Lexer::Event fault = Lexer::Event::kNone;  // The pass stops at a fault.
  uint32_t fault_at = 0;

  [[nodiscard]] uint64_t breaks_before(size_t offset) const {
    const LineWord& word = lines[offset / kWordBytes];
    return word.before + std::popcount(word.breaks & ((uint64_t{1} << (offset % kWordBytes)) - 1));
  }
};

// The ways in which this file has spelt the text from an id's end to "(", such as "= IFCWALL(", and the class of each.
struct Spellings {
  static constexpr size_t kSlots = 1024;
  static constexpr size_t kLongest = 59;

  struct alignas(kWordBytes) Slot {
    std::array<char, kLongest> text;
    uint8_t length;  // 0 in a free slot.
    ClassCode code;
  };

  // Reads around `text` as the passes do.
  static size_t home_of(const char* text, size_t length) {
    uint64_t tail = 0;
    uint16_t middle = 0;
    std::memcpy(&tail, text + length - sizeof tail, sizeof tail);
    std::memcpy(&middle, text + (length / 2), sizeof middle);
    const uint64_t key = (length < sizeof tail ? 0 : tail) + (uint64_t{middle} << 8U) + length;
    return (key * 0x9E3779B97F4A7C15) >> 54U;
  }

  void add(std::string_view text, ClassCode code) {
    if (text.size() > kLongest || count >= kSlots / 2) return;
    size_t at = home_of(text.data(), text.size());
    for (; slots[at].length != 0; at = (at + 1) % kSlots) {
      if (std::string_view(slots[at].text.data(), slots[at].length) == text) return;
    }
    text.copy(slots[at].text.data(), text.size());
    slots[at].length = static_cast<uint8_t>(text.size());
    slots[at].code = code;
    ++count;
  }

  std::array<Slot, kSlots> slots{};
  size_t count = 0;
};

// A block that has been through the first pass.
struct Block {
  const char* text;
  uint64_t offset;  // In the file.
  uint64_t line;
  const Structure& structure;
};

// Where the next statement that is to be kept goes, and how much of it is.
struct Kept {
  Entry* entries;
  Keep* keeps;
};

struct Kernel {
  std::string_view name;
  void (*find_structure)(std::string_view block, Structure& structure);
  // Statement i spans bounds[i] to bounds[i + 1]. Appends each that is to be kept, and stops at the first that does
  // not start plainly, as "#12=IFCWALL(" does, with a known spelling. Returns how many statements it has dealt with.
  size_t (*read_heads)(const Block& block, std::span<const uint32_t> bounds, const Spellings& spellings, Kept& out);
};

// Those that this processor can run, fastest first.
const std::vector<Kernel>& kernels();

}  // namespace bimq::step
