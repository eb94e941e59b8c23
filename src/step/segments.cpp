#include "step/segments.hpp"

#include <algorithm>
#include <limits>

#include "base/activity.hpp"
#include "base/error.hpp"
#include "base/lazy.hpp"
#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"

namespace bimq::step {
namespace {

// The first place in [begin, end) that follows a semicolon and comes before a "#".
std::optional<uint64_t> guess_boundary(const Bytes& file, uint64_t begin, uint64_t end) {
  for (uint64_t window = 1024; begin < end; begin += window, window = std::min(4 * window, limits::kMiB / 8)) {
    const std::string text = file.slice(begin, std::min(window, end - begin) + 8);
    for (size_t at = text.find(';'); at != std::string::npos && begin + at < end; at = text.find(';', at + 1)) {
      if (trim(std::string_view(text).substr(at + 1, 8)).starts_with('#')) return begin + at + 1;
    }
  }
  return std::nullopt;
}

// Rising, from `begin` to the file's size.
std::vector<uint64_t> guess_boundaries(const Bytes& file, uint64_t begin, size_t segment_bytes) {
  const uint64_t size = file.size() - begin;
  if (segment_bytes == 0) segment_bytes = std::clamp(size / (4 * thread_count()), limits::kMiB / 4, 2 * limits::kMiB);
  std::vector<uint64_t> bounds =
      parallel_collect<uint64_t>(size, segment_bytes, [&](size_t first, size_t last, std::vector<uint64_t>& out) {
        const std::optional<uint64_t> guess = first == 0 ? begin : guess_boundary(file, begin + first, begin + last);
        if (guess) out.push_back(*guess);
      });
  bounds.push_back(file.size());
  return bounds;
}

void add_to_lines(Segment& segment, uint32_t first_line) {
  for (Entry& entry : segment.entries) entry.line += first_line;
  for (Listed& listed : segment.listed) listed.entry.line += first_line;
  for (Marker& marker : segment.markers) marker.entry.line += first_line;
}

}  // namespace

std::vector<Segment> scan_segments(const Bytes& file, Position start, const Classifier& classify,
                                   const ScanOptions& options, Arena& arena) {
  const std::vector<uint64_t> bounds = guess_boundaries(file, start.offset, options.segment_bytes);
  const Pool<Scanner> scanners;
  const auto scan = [&](uint64_t begin, uint64_t limit, Scanner::Overrun overrun) {
    Segment segment;
    scanners.lend([&](Scanner& scanner) { segment = scanner.scan(begin, limit, overrun); }, file, classify, options,
                  arena);
    return segment;
  };

  std::vector<Segment> guessed(bounds.size() - 1);
  parallel_for(guessed.size(), 1, [&](size_t at, size_t) {
    guessed[at] = scan(bounds[at], bounds[at + 1], Scanner::Overrun::kNo);
    Activity::report("reading", static_cast<double>(bounds[at + 1]) / static_cast<double>(file.size()));
  });

  std::vector<Segment> segments;
  std::vector<uint32_t> first_lines;
  while (segments.empty() || !segments.back().reached_end_keyword) {
    const auto next = std::ranges::upper_bound(bounds, start.offset);
    const uint64_t limit = next != bounds.end() ? *next : file.size() + 1;
    Segment* guess = next != bounds.end() && next[-1] == start.offset ? &guessed[next - bounds.begin() - 1] : nullptr;
    const bool holds = guess != nullptr && (guess->end == limit || guess->fault || guess->reached_end_keyword);
    Segment segment = holds ? std::move(*guess) : scan(start.offset, limit, Scanner::Overrun::kYes);
    if (segment.fault) {
      throw Error(ErrorKind::kInput, segment.fault->cause, place_of(file.name(), start.line + segment.fault->line));
    }
    first_lines.push_back(static_cast<uint32_t>(start.line));
    start = {.offset = segment.end, .line = start.line + segment.lines};
    if (start.line > std::numeric_limits<uint32_t>::max()) {
      throw Error(ErrorKind::kInput, "the file has more lines than the limit of 4,294,967,295", file.name());
    }
    segments.push_back(std::move(segment));
  }
  parallel_for(segments.size(), 16, [&](size_t begin, size_t end) {
    for (size_t at = begin; at < end; ++at) add_to_lines(segments[at], first_lines[at]);
  });
  return segments;
}

}  // namespace bimq::step
