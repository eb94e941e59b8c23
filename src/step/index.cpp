#include "step/index.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"

namespace bimq::step {
namespace {

bool by_id_then_offset(const Entry& a, const Entry& b) { return a.id != b.id ? a.id < b.id : a.offset < b.offset; }

// Merges sorted runs pairwise, which is quick where they hardly overlap.
std::span<Entry> merge(std::span<const std::span<Entry>> runs, Arena& arena) {
  if (runs.size() == 1) return runs[0];
  std::vector<size_t> starts = {0};
  for (const std::span<Entry> run : runs) starts.push_back(starts.back() + run.size());
  Entry* all = arena.make_room<Entry>(starts.back()).data();
  parallel_for(runs.size(), 1, [&](size_t at, size_t) { std::ranges::copy(runs[at], all + starts[at]); });
  for (size_t width = 1; width < runs.size(); width *= 2) {
    parallel_for(runs.size(), 2 * width, [&](size_t begin, size_t end) {
      if (begin + width >= end) return;
      Entry* middle = all + starts[begin + width];
      Entry* first = std::lower_bound(all + starts[begin], middle, *middle, by_id_then_offset);
      Entry* last = std::lower_bound(middle, all + starts[end], middle[-1], by_id_then_offset);
      std::inplace_merge(first, middle, last, by_id_then_offset);
    });
  }
  return {all, starts.back()};
}

// The first statement with each text. The others' offsets are added to `copies`.
std::vector<Entry> without_copies(const Bytes& file, std::span<const Entry> entries, std::vector<uint64_t>& copies) {
  std::vector<Entry> differing;
  std::unordered_set<std::string> texts;
  for (const Entry& entry : entries) {
    if (texts.insert(unwrap(file.slice(entry.offset, entry.length))).second) {
      differing.push_back(entry);
    } else {
      copies.push_back(entry.offset);
    }
  }
  return differing;
}

}  // namespace

Index::Index(const Bytes& file, Position start, const Classifier& classify, const ScanOptions& options,
             const LineOf& line_of)
    : file_(file) {
  const std::vector<Segment> segments = scan_segments(file, start, classify, options, arena_);
  check_sections(segments);
  std::vector<std::span<Entry>> sorted;
  for (const Segment& segment : segments) {
    if (line_of) {
      for (Entry& entry : segment.entries) entry.line = line_of(entry);
      for (Listed& listed : segment.listed) listed.entry.line = line_of(listed.entry);
    }
    if (!segment.entries.empty()) sorted.push_back(segment.entries);
    listed_.push_back(segment.listed);
    listed_kinds_.push_back(segment.listed_kinds);
    statement_count_ += segment.statements;
  }
  const Head tail = read_head(file.slice(segments.back().end, 4096));
  has_unread_tail_ = tail.form == Head::Form::kInstance || tail.form == Head::Form::kKeyword;
  make_runs(std::move(sorted));
  remove_repeated_ids();
}

void Index::check_sections(std::span<const Segment> segments) const {
  for (const Segment& segment : segments) {
    for (const auto& [keyword, entry] : segment.markers) {
      if (keyword == "DATA" || keyword == "ENDSEC" || keyword == "ANCHOR" || keyword == "REFERENCE") continue;
      if (keyword == kEndKeyword) continue;
      throw Error(ErrorKind::kInput, fmt::format("the statement {} has no id such as #12=", in_quotes(keyword)),
                  place_of(file_.name(), entry.line));
    }
  }
}

// Most files number their statements in order, and then there is nothing to merge.
void Index::make_runs(std::vector<std::span<Entry>> sorted) {
  std::ranges::sort(sorted, by_id_then_offset, [](std::span<Entry> run) { return run.front(); });
  std::vector<std::span<Entry>> merged;
  for (size_t begin = 0, end = 0; begin < sorted.size(); begin = end) {
    for (uint64_t highest = sorted[begin].back().id; end < sorted.size() && sorted[end].front().id <= highest; ++end) {
      highest = std::max(highest, sorted[end].back().id);
    }
    merged.push_back(merge(std::span(sorted).subspan(begin, end - begin), arena_));
  }
  runs_.resize(merged.size());
  parallel_for(merged.size(), 1, [&](size_t at, size_t) { runs_[at] = Run<Entry>(merged[at], arena_); });
}

// A statement written twice counts once. Of differing ones with one id, a reference can mean either, so it finds none.
void Index::remove_repeated_ids() {
  std::vector<uint64_t> copies;  // Their offsets.
  for (Run<Entry>& repeating : runs_) {
    if (!repeating.repeats_an_id()) continue;
    const std::span<Entry> run = repeating.items();
    size_t kept = 0;
    for (size_t begin = 0, end = 1; begin < run.size(); begin = end++) {
      while (end < run.size() && run[end].id == run[begin].id) ++end;
      if (end - begin > 1) {
        const std::vector<Entry> differing = without_copies(file_, run.subspan(begin, end - begin), copies);
        if (differing.size() > 1) {
          ambiguous_.insert(ambiguous_.end(), differing.begin(), differing.end());
          continue;
        }
      }
      run[kept++] = run[begin];
    }
    repeating = Run<Entry>(run.first(kept), arena_);
  }
  std::erase_if(runs_, [](const Run<Entry>& run) { return run.items().empty(); });
  if (copies.empty()) return;
  std::ranges::sort(copies);
  const auto is_copy = [&](const Listed& one) {
    return std::ranges::binary_search(copies, uint64_t{one.entry.offset});
  };
  for (size_t at = 0; at < listed_.size(); ++at) {
    listed_[at] = listed_[at].first(listed_[at].size() - std::ranges::remove_if(listed_[at], is_copy).size());
    std::ranges::transform(listed_[at], listed_kinds_[at].begin(), [](const Listed& one) { return one.kind(); });
  }
}

const Entry* Index::find(uint64_t id) const { return Finder(*this).find(id); }

const Entry* Index::Finder::search(uint64_t id) {
  if (run_ == nullptr || !run_->covers(id)) {
    if (index_.runs_.empty()) return nullptr;
    run_ = last_not_above(std::span(index_.runs_), id, [](const Run<Entry>& run) { return run.first_id(); });
  }
  const Entry* found = run_->find(id);
  if (found != nullptr) rest_ = run_->items().subspan(found + 1 - run_->items().data());
  return found;
}

std::vector<const Listed*> Index::listed(const std::vector<bool>& wanted_kinds) const {
  const std::vector<uint8_t> wanted(wanted_kinds.begin(), wanted_kinds.end());
  return parallel_collect<const Listed*>(listed_.size(), 16, [&](size_t begin, size_t end, auto& out) {
    for (size_t part = begin; part < end; ++part) {
      const std::span<const Listed> all = listed_[part];
      const uint16_t* kinds = listed_kinds_[part].data();
      for (size_t at = 0; at < all.size(); ++at) {
        if (wanted[kinds[at]] != 0) out.push_back(&all[at]);
      }
    }
  });
}

std::vector<const Entry*> Index::entries(const std::vector<bool>& wanted_kinds) const {
  return parallel_collect<const Entry*>(runs_.size(), 16, [&](size_t begin, size_t end, auto& out) {
    for (const Run<Entry>& run : std::span(runs_).subspan(begin, end - begin)) {
      for (const Entry& entry : run.items()) {
        if (wanted_kinds[entry.kind]) out.push_back(&entry);
      }
    }
  });
}

}  // namespace bimq::step
