#include "step/kernel.hpp"

#include "step/digits.hpp"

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
  // Without this, GCC moves masks to and fro between AVX-512's registers and the ordinary ones.
  asm("" : "+r"(bits));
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

// 64 if there is none.
HWY_INLINE size_t first_bit(uint64_t bits) { return std::countr_zero(bits); }

//   text     ('it''s',$)
//   quotes   .1..11.1...
//   result   .111.11....   from each opening quote up to its closing one
HWY_INLINE uint64_t running_parity(uint64_t bits) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
  const hn::Full128<uint64_t> pair;
  return hn::GetLane(hn::CLMulLower(hn::Set(pair, bits), hn::Set(pair, ~uint64_t{0})));
#else
  HWY_UNROLL(6)
  for (unsigned shift = 1; shift < kWordBytes; shift *= 2) bits ^= bits << shift;
  return bits;
#endif
}

// The lexer's state between two words, where it is one that a short cut can start from.
struct Carries {
  explicit Carries(const Lexer& lexer)
      : in_string(lexer.state == State::kString ? ~uint64_t{0} : 0),
        after_string(lexer.state == State::kAfterString ? 1 : 0),
        seen_equals(lexer.seen_equals ? 1 : 0) {}

  [[nodiscard]] Lexer lexer() const {
    const State outside = after_string != 0 ? State::kAfterString : State::kCode;
    return {.state = in_string != 0 ? State::kString : outside, .seen_equals = seen_equals != 0};
  }

  uint64_t in_string;  // All bits or none.
  uint64_t after_string;
  uint64_t seen_equals;
};

// Does what the lexer would with a whole word, looking one byte ahead. Returns false, changing nothing, where that
// takes care: comments, a possible \S\ escape, a line break after a string, faults.
HWY_INLINE bool take_short_cut(const char* word, uint64_t line_ends, Carries& carries, uint64_t& ends) {
  const uint64_t quotes = equal(word, '\'');
  uint64_t strings = 0;
  uint64_t closers = 0;
  if ((quotes | carries.in_string | carries.after_string) != 0) {
    strings = running_parity(quotes) ^ carries.in_string;
    closers = quotes & ~strings;
    const uint64_t after_closers = (2 * closers) + carries.after_string;
    if (HWY_UNLIKELY((after_closers & (above(word, '/') | line_ends)) != 0)) return false;
    if (const uint64_t backslashes = equal(word, '\\'); HWY_UNLIKELY(backslashes != 0)) {
      if ((backslashes & (equal(word + 1, 'S') | equal(word + 1, '\r') | equal(word + 1, '\n'))) != 0) return false;
    }
  }
  const uint64_t semicolons = equal(word, ';') & ~strings;
  const uint64_t equals = equal(word, '=') & ~strings;
  // Adding a bit just after each "=" carries it along to the next "=" or ";", which must be a ";".
  const uint64_t gaps = ~(semicolons | equals);
  const uint64_t carried = gaps + (2 * equals) + carries.seen_equals;
  if (HWY_UNLIKELY(((carried & equals) | (equal(word, '/') & ~strings)) != 0)) return false;
  carries.seen_equals = (carried < gaps ? 1 : 0) | (equals >> 63U);
  carries.in_string = 0 - (strings >> 63U);
  carries.after_string = closers >> 63U;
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
  HWY_UNROLL(3)
  for (size_t at = 0; at < 3; ++at, bits &= bits - 1) out[at] = static_cast<uint32_t>(offset + 1 + first_bit(bits));
  for (size_t at = 3; HWY_UNLIKELY(bits != 0); ++at, bits &= bits - 1)
    out[at] = static_cast<uint32_t>(offset + 1 + first_bit(bits));
  out += count;
}

// One bit for each of a head's first 32 bytes, in which its id ends.
using HeadTag = hn::CappedTag<uint8_t, 32>;
template <typename Test>
HWY_INLINE uint64_t head_bits_where(const char* start, Test test) {
  uint64_t bits = 0;
  for (size_t at = 0; at < 32; at += hn::Lanes(HeadTag())) {
    uint64_t part = 0;
    const auto bytes = hn::LoadU(HeadTag(), reinterpret_cast<const uint8_t*>(start + at));
    hn::StoreMaskBits(HeadTag(), test(bytes), reinterpret_cast<uint8_t*>(&part));
    bits |= part << at;
  }
  return bits;
}

struct Located {
  uint32_t hash;      // The offsets in the block of "#"
  uint32_t spelling;  // and of what follows the id.
  uint32_t length;    // From there to "(", or 0 if the statement does not start plainly.
  uint32_t slot;
};

HWY_INLINE Located locate_head(const char* block, uint32_t begin) {
  const char* start = block + begin;
  const HeadTag tag;
  const uint64_t spaces = head_bits_where(start, [&](auto bytes) HWY_ATTR {
    return hn::Or(hn::Eq(bytes, hn::Set(tag, ' ')),
                  hn::Or(hn::Eq(bytes, hn::Set(tag, '\n')), hn::Eq(bytes, hn::Set(tag, '\r'))));
  });
  const uint64_t digits = head_bits_where(
      start, [&](auto bytes) HWY_ATTR { return hn::Lt(hn::Sub(bytes, hn::Set(tag, '0')), hn::Set(tag, 10)); });
  const size_t hash = first_bit(~spaces);
  const size_t count = first_bit(~(digits >> 1U >> hash));
  const size_t spelling = hash + 1 + count;
  const size_t length = first_bit(equal(start, '(')) + 1 - spelling;
  // 19 digits cannot overflow. That the rest is sound follows from its being a known spelling.
  const bool plain = start[hash] == '#' && count - 1 < 19 && length <= Spellings::kLongest;
  return {.hash = static_cast<uint32_t>(begin + hash),
          .spelling = static_cast<uint32_t>(begin + spelling),
          .length = plain ? static_cast<uint32_t>(length) : 0};
}

HWY_INLINE const ClassCode* find_spelling(const char* block, const Located& head, const Spellings& spellings) {
  for (size_t at = head.slot;; at = (at + 1) % Spellings::kSlots) {
    const Spellings::Slot& slot = spellings.slots[at];
    if (HWY_UNLIKELY(slot.length == 0)) return nullptr;
    const uint64_t differing = ~same(block + head.spelling, reinterpret_cast<const char*>(&slot));
    if (HWY_LIKELY(slot.length == head.length && first_bit(differing) >= head.length)) return &slot.code;
  }
}

struct LineCounter {
  HWY_INLINE uint64_t take(const char* word) {
    const uint64_t returns = equal(word, '\r');
    const uint64_t feeds = equal(word, '\n');
    const uint64_t breaks = returns | (feeds & ~((2 * returns) + after_return));
    after_return = returns >> 63U;
    *line++ = {.breaks = breaks, .before = so_far};
    so_far += hwy::PopCount(breaks);
    return returns | feeds;
  }

  LineWord* line;
  uint64_t after_return;
  uint64_t so_far = 0;
};

void find_structure(std::string_view block, Structure& structure) {
  uint32_t* ends = structure.ends;
  LineCounter lines{.line = structure.lines, .after_return = structure.after_carriage_return ? 1U : 0U};
  const size_t last_word = (block.size() - 1) / kWordBytes * kWordBytes;
  for (size_t offset = 0; offset < block.size() && structure.fault == Lexer::Event::kNone; offset += kWordBytes) {
    uint64_t line_ends = lines.take(block.data() + offset);
    if (structure.lexer.state <= State::kString) {
      Carries carries(structure.lexer);
      for (uint64_t found = 0;
           offset < last_word && take_short_cut(block.data() + offset, line_ends, carries, found);) {
        append_ends(found, offset, ends);
        offset += kWordBytes;
        line_ends = lines.take(block.data() + offset);
      }
      structure.lexer = carries.lexer();
    }
    append_ends(lex_bytewise(block.substr(offset, kWordBytes), offset, structure), offset, ends);
  }
  *lines.line = {.breaks = 0, .before = lines.so_far};
  structure.after_carriage_return = block.back() == '\r';
  structure.end_count = ends - structure.ends;
}

// In short loops over a batch: as one loop, each statement's chain of dependent loads would stall the next.
size_t read_heads(const Block& block, std::span<const uint32_t> bounds, const Spellings& spellings, Kept& out) {
  constexpr size_t kBatch = 64;
  struct Wanted {
    uint32_t position;
    ClassCode code;
  };
  std::array<Located, kBatch> heads;
  std::array<Wanted, kBatch> wanted;
  const char* text = block.text;
  size_t done = 0;
  for (bool plain = true; plain && done + 1 < bounds.size();) {
    const uint32_t* batch = &bounds[done];
    const size_t count = std::min(kBatch, bounds.size() - 1 - done);
    for (size_t at = 0; at < count; ++at) heads[at] = locate_head(text, batch[at]);
    for (size_t at = 0; at < count; ++at)
      heads[at].slot = static_cast<uint32_t>(Spellings::home_of(text + heads[at].spelling, heads[at].length));
    size_t kept = 0;
    uint32_t known = 0;
    for (; known < count; ++known) {
      const ClassCode* code = find_spelling(text, heads[known], spellings);
      if (HWY_UNLIKELY(code == nullptr)) break;
      wanted[kept] = {known, *code};
      kept += code->keep == Keep::kNothing ? 0 : 1;
    }
    Kept next = out;
    for (const auto [at, code] : std::span(wanted).first(kept)) {
      const Located& head = heads[at];
      *next.keeps++ = code.keep;
      *next.entries++ = {.id = read_digits(text + head.hash + 1),
                         .offset = block.offset + head.hash,
                         .head = head.spelling + head.length - 1 - head.hash,
                         .kind = code.kind,
                         .length = batch[at + 1] - head.hash,
                         .line = static_cast<uint32_t>(block.line + block.structure.breaks_before(head.hash))};
    }
    out = next;
    done += known;
    plain = known == count;
  }
  return done;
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
