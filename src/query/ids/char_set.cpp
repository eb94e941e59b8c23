#include "query/ids/char_set.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>

#include "base/ascii.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace bimq::ids {
namespace {

constexpr char32_t kLastCodePoint = 0x10FFFF;

// A line for each: its name, and its first and last code point in decimal.
constexpr char kBlocks[] =
#include "embedded/unicode_blocks.txt.inc"
    ;

struct Run {
  CharSet::Range range;
  std::string_view category;
};

const std::vector<Run>& category_runs() {
  static const std::vector<Run> kRuns = [] {
    std::vector<Run> runs;
    int last = -1;
    for (char32_t point = 0; point <= kLastCodePoint; ++point) {
      const auto code = static_cast<utf8proc_int32_t>(point);
      const int category = utf8proc_category(code);
      if (std::exchange(last, category) != category) runs.push_back({{point, point}, utf8proc_category_string(code)});
      runs.back().range.second = point;
    }
    return runs;
  }();
  return kRuns;
}

std::optional<CharSet> block_named(std::string_view name) {
  for (const std::string_view line : split(kBlocks, '\n')) {
    const std::vector<std::string_view> words = split(line, ' ');
    if (words[0] != name) continue;
    const auto point = [&](size_t at) { return static_cast<char32_t>(parse_unsigned(words[at]).value_or(0)); };
    return CharSet{{point(1), point(2)}};
  }
  return std::nullopt;
}

// XML 1.0's NameStartChar.
CharSet name_start() {
  return {{':', ':'},       {'A', 'Z'},       {'_', '_'},       {'a', 'z'},        {0xC0, 0xD6},     {0xD8, 0xF6},
          {0xF8, 0x2FF},    {0x370, 0x37D},   {0x37F, 0x1FFF},  {0x200C, 0x200D},  {0x2070, 0x218F}, {0x2C00, 0x2FEF},
          {0x3001, 0xD7FF}, {0xF900, 0xFDCF}, {0xFDF0, 0xFFFD}, {0x10000, 0xEFFFF}};
}

}  // namespace

CharSet::CharSet(std::initializer_list<Range> ranges) : ranges_(ranges) { normalise(); }

CharSet CharSet::of_categories(std::initializer_list<std::string_view> prefixes) {
  CharSet set;
  for (const Run& run : category_runs()) {
    const auto begins = [&](std::string_view prefix) { return run.category.starts_with(prefix); };
    if (std::ranges::any_of(prefixes, begins)) set.ranges_.push_back(run.range);
  }
  set.normalise();
  return set;
}

std::optional<CharSet> CharSet::of_property(std::string_view name) {
  if (name.starts_with("Is")) return block_named(name.substr(2));
  CharSet set = of_categories({name});
  return name.empty() || set.ranges_.empty() ? std::nullopt : std::optional(std::move(set));
}

std::optional<CharSet> CharSet::of_escape(char letter) {
  CharSet set;
  switch (to_lower(letter)) {
    case 's': set = {{' ', ' '}, {'\t', '\n'}, {'\r', '\r'}}; break;
    case 'd': set = of_categories({"Nd"}); break;
    case 'w': set = of_categories({"P", "Z", "C"}).complement(); break;
    case 'c': set = {{'-', '.'}, {'0', '9'}, {0xB7, 0xB7}, {0x300, 0x36F}, {0x203F, 0x2040}}; [[fallthrough]];
    case 'i': set.add(name_start()); break;
    default: return std::nullopt;
  }
  return letter == to_lower(letter) ? set : set.complement();
}

void CharSet::normalise() {
  std::ranges::sort(ranges_);
  std::vector<Range> merged;
  for (const Range& range : ranges_) {
    if (merged.empty() || range.first > merged.back().second + 1) merged.push_back(range);
    merged.back().second = std::max(merged.back().second, range.second);
  }
  ranges_ = std::move(merged);
}

void CharSet::add(const CharSet& other) {
  ranges_.insert(ranges_.end(), other.ranges_.begin(), other.ranges_.end());
  normalise();
}

CharSet CharSet::complement() const {
  CharSet rest;
  char32_t next = 0;
  for (const auto& [first, last] : ranges_) {
    if (first > next) rest.ranges_.emplace_back(next, first - 1);
    next = last + 1;
  }
  if (next <= kLastCodePoint) rest.ranges_.emplace_back(next, kLastCodePoint);
  return rest;
}

CharSet CharSet::without(const CharSet& other) const {
  CharSet outside = complement();
  outside.add(other);
  return outside.complement();
}

std::string CharSet::in_re2_syntax() const {
  if (ranges_.empty()) return R"([^\x{0}-\x{10FFFF}])";
  std::string text = "[";
  for (const auto& [first, last] : ranges_) {
    text += fmt::format(R"(\x{{{:X}}}-\x{{{:X}}})", static_cast<uint32_t>(first), static_cast<uint32_t>(last));
  }
  return text + ']';
}

}  // namespace bimq::ids
