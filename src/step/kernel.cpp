#include "step/kernel.hpp"

// Highway compiles this file again for each instruction set. Its own run-time choice is not used: that needs its shared
// library, which spends 3 ms of every start measuring a timer.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "step/kernel.cpp"
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#endif
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bimq::step::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<int8_t, kWordBytes>;
using State = Lexer::State;

// One bit for each of 64 bytes, set where test(vector, offset) holds.
template <typename Test>
HWY_INLINE uint64_t bits_where(const char* word, Test test) {
  uint64_t bits = 0;
  HWY_UNROLL(4)
  for (size_t at = 0; at < kWordBytes; at += hn::Lanes(Tag())) {
    uint64_t part = 0;
    const auto bytes = hn::LoadU(Tag(), reinterpret_cast<const int8_t*>(word + at));
    hn::StoreMaskBits(Tag(), test(bytes, at), reinterpret_cast<uint8_t*>(&part));
    bits |= part << at;
  }
  return bits;
}

HWY_INLINE uint64_t equal(const char* word, int8_t byte) {
  return bits_where(word, [byte](hn::Vec<Tag> bytes, size_t) HWY_ATTR { return hn::Eq(bytes, hn::Set(Tag(), byte)); });
}

// Signed: bytes past ASCII are below everything.
HWY_INLINE uint64_t above(const char* word, int8_t byte) {
  return bits_where(word, [byte](hn::Vec<Tag> bytes, size_t) HWY_ATTR { return hn::Gt(bytes, hn::Set(Tag(), byte)); });
}

HWY_INLINE uint64_t same(const char* word, const char* other) {
  return bits_where(word, [other](hn::Vec<Tag> bytes, size_t at) HWY_ATTR {
    return hn::Eq(bytes, hn::LoadU(Tag(), reinterpret_cast<const int8_t*>(other + at)));
  });
}

// 63 if there is none.
HWY_INLINE size_t first_bit(uint64_t bits) { return hwy::Num0BitsBelowLS1Bit_Nonzero64(bits | (uint64_t{1} << 63U)); }

HWY_INLINE uint64_t below_bit(size_t bit) { return (uint64_t{1} << bit) - 1; }

//   text     ('it''s',$)
//   quotes   .1..11.1...
//   result   .111.11....   from each opening quote up to its closing one
HWY_INLINE uint64_t running_parity(uint64_t bits) {
  HWY_UNROLL(6)
  for (unsigned shift = 1; shift < kWordBytes; shift *= 2) bits ^= bits << shift;
  return bits;
}

// Does what the lexer would with a whole word, looking one byte ahead. Returns false, changing nothing, where that
// takes care: comments, a possible \S\ escape, a line break after a string, faults.
HWY_INLINE bool take_short_cut(const char* word, uint64_t line_ends, Lexer& lexer, uint64_t& ends) {
  constexpr uint64_t kLast = uint64_t{1} << 63U;
  if (lexer.state > State::kString) return false;
  const uint64_t quotes = equal(word, '\'');
  uint64_t strings = 0;
  uint64_t closers = 0;
  uint64_t careful = 0;
  if (quotes != 0 || lexer.state != State::kCode) {
    strings = running_parity(quotes) ^ (lexer.state == State::kString ? ~uint64_t{0} : 0);
    closers = quotes & ~strings;
    const uint64_t after_closers = (closers << 1U) | (lexer.state == State::kAfterString ? 1 : 0);
    careful = after_closers & (above(word, '/') | line_ends);
    careful |= equal(word, '\\') & (equal(word + 1, 'S') | equal(word + 1, '\r') | equal(word + 1, '\n'));
  }
  const uint64_t semicolons = equal(word, ';') & ~strings;
  const uint64_t equals = equal(word, '=') & ~strings;
  // Adding a bit just after each "=" carries it along to the next "=" or ";", which must be a ";".
  const uint64_t gaps = ~(semicolons | equals);
  const uint64_t carried = gaps + ((equals << 1U) | (lexer.seen_equals ? 1 : 0));
  if ((careful | (carried & equals) | (equal(word, '/') & ~strings)) != 0) return false;

  lexer.seen_equals = ((carried < gaps ? kLast : 0) | equals) >= kLast;
  lexer.state = static_cast<State>((2 * (strings >> 63U)) + (closers >> 63U));
  static_assert(static_cast<int>(State::kString) == 2 && static_cast<int>(State::kAfterString) == 1);
  ends = semicolons;
  return true;
}

HWY_NOINLINE uint64_t lex_bytewise(std::string_view word, size_t offset, Structure& structure) {
  uint64_t ends = 0;
  for (size_t at = 0; at < word.size(); ++at) {
    const Lexer::Event event = structure.lexer.feed(word[at]);
    if (event == Lexer::Event::kStatementEnd) {
      ends |= uint64_t{1} << at;
    } else if (event != Lexer::Event::kNone) {
      structure.fault = event;
      structure.fault_at = static_cast<uint32_t>(offset + at);
      break;
    }
  }
  return ends;
}

HWY_INLINE void append_ends(uint64_t bits, size_t offset, uint32_t*& out) {
  const size_t count = hwy::PopCount(bits);
  // Three are written whether or not they are there: that is cheaper than a branch that cannot be predicted.
  for (size_t written = 0; written == 0 || written < count; written += 3) {
    HWY_UNROLL(3)
    for (size_t at = 0; at < 3; ++at) {
      out[written + at] = static_cast<uint32_t>(offset + first_bit(bits) + 1);
      bits &= bits - 1;
    }
  }
  out += count;
}

struct Located {
  uint32_t hash;    // The offsets in the block of "#"
  uint32_t equals;  // and "=".
  uint32_t length;  // From "=" to "(", or 0 if the statement does not start plainly.
  uint32_t slot;
};

HWY_INLINE Located locate_head(const char* block, uint32_t begin) {
  const char* start = block + begin;
  const uint64_t spaces = equal(start, ' ');
  const size_t hash = first_bit(~(spaces | equal(start, '\n') | equal(start, '\r')));
  const size_t equals = first_bit(equal(start, '='));
  const size_t bracket = first_bit(equal(start, '('));
  // Between the two: 1 to 19 digits, which cannot overflow, and perhaps one space.
  const uint64_t id = below_bit(equals) & ~below_bit(hash) & ~(uint64_t{1} << hash);
  const uint64_t digits = above(start, '/') & ~above(start, '9') & id;
  const uint64_t strays = id & ~digits & ~(spaces & ((uint64_t{1} << equals) >> 1U));
  const bool plain =
      start[hash] == '#' && strays == 0 && digits != 0 && equals - hash <= 20 && bracket - equals < Spellings::kLongest;
  return {.hash = static_cast<uint32_t>(begin + hash),
          .equals = static_cast<uint32_t>(begin + equals),
          .length = plain ? static_cast<uint32_t>(bracket - equals + 1) : 0};
}

HWY_INLINE const ClassCode* find_spelling(const char* block, const Located& head, const Spellings& spellings) {
  for (size_t at = head.slot;; at = (at + 1) % Spellings::kSlots) {
    const Spellings::Slot& slot = spellings.slots[at];
    const uint64_t differing = ~same(block + head.equals, reinterpret_cast<const char*>(&slot));
    if (HWY_LIKELY((differing & below_bit(head.length)) == 0 && slot.length == head.length)) {
      return head.length != 0 ? &slot.code : nullptr;
    }
    if (slot.length == 0) return nullptr;
  }
}

void find_structure(std::string_view block, Structure& structure) {
  uint32_t* ends = structure.ends;
  LineWord* line = structure.lines;
  Lexer lexer = structure.lexer;
  uint64_t after_return = structure.after_carriage_return ? 1 : 0;
  uint64_t breaks_so_far = 0;
  for (size_t offset = 0; offset < block.size(); offset += kWordBytes) {
    const char* word = block.data() + offset;
    const uint64_t returns = equal(word, '\r');
    const uint64_t feeds = equal(word, '\n');
    const uint64_t breaks = returns | (feeds & ~((returns << 1U) | after_return));
    after_return = returns >> 63U;
    *line++ = {.breaks = breaks, .before = breaks_so_far};
    breaks_so_far += hwy::PopCount(breaks);

    uint64_t found = 0;
    if (HWY_LIKELY(offset + kWordBytes < block.size() && take_short_cut(word, returns | feeds, lexer, found))) {
      append_ends(found, offset, ends);
      continue;
    }
    structure.lexer = lexer;
    append_ends(lex_bytewise(block.substr(offset, kWordBytes), offset, structure), offset, ends);
    lexer = structure.lexer;
    if (structure.fault != Lexer::Event::kNone) break;
  }
  *line = {.breaks = 0, .before = breaks_so_far};
  structure.lexer = lexer;
  structure.after_carriage_return = block.back() == '\r';
  structure.end_count = ends - structure.ends;
}

// In three short loops over a batch: as one loop, each statement's chain of dependent loads would stall the next.
size_t read_heads(const char* block, std::span<const uint32_t> bounds, const Spellings& spellings, PlainHead*& out) {
  constexpr size_t kBatch = 64;
  std::array<Located, kBatch> heads;
  PlainHead* next = out;
  for (size_t done = 0; done + 1 < bounds.size(); done += kBatch) {
    const size_t count = std::min(kBatch, bounds.size() - 1 - done);
    for (size_t at = 0; at < count; ++at) heads[at] = locate_head(block, bounds[done + at]);
    for (size_t at = 0; at < count; ++at) {
      heads[at].slot = static_cast<uint32_t>(Spellings::home_of(block + heads[at].equals, heads[at].length));
    }
    for (size_t at = 0; at < count; ++at) {
      const ClassCode* code = find_spelling(block, heads[at], spellings);
      if (HWY_UNLIKELY(code == nullptr)) {
        out = next;
        return done + at;
      }
      *next = {.begin = heads[at].hash,
               .end = bounds[done + at + 1],
               .bracket = heads[at].equals + heads[at].length - 1,
               .code = *code};
      next += code->keep == Keep::kNothing ? 0 : 1;
    }
  }
  out = next;
  return bounds.size() - 1;
}

}  // namespace
}  // namespace bimq::step::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bimq::step {

const std::vector<Kernel>& kernels() {
  static const std::vector<Kernel> kUsable = [] {
    std::vector<Kernel> usable;
#if HWY_ARCH_X86_64
#if HWY_TARGETS & HWY_AVX3
    if (__builtin_cpu_supports("x86-64-v4")) usable.push_back({"AVX-512", N_AVX3::find_structure, N_AVX3::read_heads});
#endif
#if HWY_TARGETS & HWY_AVX2
    if (__builtin_cpu_supports("x86-64-v3")) usable.push_back({"AVX2", N_AVX2::find_structure, N_AVX2::read_heads});
#endif
#if HWY_TARGETS & HWY_SSE4
    if (__builtin_cpu_supports("x86-64-v2")) usable.push_back({"SSE4", N_SSE4::find_structure, N_SSE4::read_heads});
#endif
#endif
    usable.push_back({"baseline", HWY_STATIC_DISPATCH(find_structure), HWY_STATIC_DISPATCH(read_heads)});
    return usable;
  }();
  return kUsable;
}

}  // namespace bimq::step
#endif
