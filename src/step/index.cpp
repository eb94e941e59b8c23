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

template <typename Item, typename Wanted>
std::vector<const Item*> select(const std::vector<std::span<Item>>& runs, Wanted wanted) {
  return parallel_collect<const Item*>(runs.size(), 16, [&](size_t begin, size_t end, std::vector<const Item*>& out) {
    for (size_t at = begin; at < end; ++at) {
      for (const Item& item : runs[at]) {
        if (wanted(item)) out.push_back(&item);
      }
    }
  });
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
  for (const Segment& segment : segments) {
    if (line_of) {
      for (Entry& entry : segment.entries) entry.line = line_of(entry);
      for (Listed& listed : segment.listed) listed.entry.line = line_of(listed.entry);
    }
    if (!segment.entries.empty()) runs_.push_back(segment.entries);
    listed_.push_back(segment.listed);
    statement_count_ += segment.statements;
  }
  const Head tail = read_head(file.slice(segments.back().end, 4096));
  has_unread_tail_ = tail.form == Head::Form::kInstance || tail.form == Head::Form::kKeyword;
  merge_overlapping_runs();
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

// Most files number their statements in order, and then there is nothing to do.
void Index::merge_overlapping_runs() {
  std::ranges::sort(runs_, by_id_then_offset, [](std::span<Entry> run) { return run.front(); });
  std::vector<std::span<Entry>> merged;
  for (size_t begin = 0, end = 0; begin < runs_.size(); begin = end) {
    for (uint64_t highest = runs_[begin].back().id; end < runs_.size() && runs_[end].front().id <= highest; ++end) {
      highest = std::max(highest, runs_[end].back().id);
    }
    merged.push_back(merge(std::span(runs_).subspan(begin, end - begin), arena_));
  }
  runs_ = std::move(merged);
}

// A statement written twice counts once. Of differing ones with one id, a reference can mean either, so it finds none.
void Index::remove_repeated_ids() {
  const auto repeating = parallel_collect<size_t>(runs_.size(), 8, [&](size_t begin, size_t end, auto& out) {
    for (size_t at = begin; at < end; ++at) {
      if (std::ranges::adjacent_find(runs_[at], {}, &Entry::id) != runs_[at].end()) out.push_back(at);
    }
  });
  std::vector<uint64_t> copies;  // Their offsets.
  for (const size_t at : repeating) {
    const std::span<Entry> run = runs_[at];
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
    runs_[at] = run.first(kept);
  }
  std::erase_if(runs_, [](std::span<Entry> run) { return run.empty(); });
  if (copies.empty()) return;
  std::ranges::sort(copies);
  for (std::span<Listed>& listed : listed_) {
    const auto is_copy = [&](const Listed& one) {
      return std::ranges::binary_search(copies, uint64_t{one.entry.offset});
    };
    listed = listed.first(listed.size() - std::ranges::remove_if(listed, is_copy).size());
  }
}

const Entry* Index::find(uint64_t id) const { return Finder(*this).find(id); }

const Entry* Index::Finder::find(uint64_t id) {
  if (at_ + 1 < run_.size() && run_[at_ + 1].id == id) return &run_[++at_];
  if (run_.empty() || id < run_.front().id || id > run_.back().id) {
    const auto run = std::ranges::lower_bound(index_.runs_, id, {}, [](std::span<Entry> one) { return one.back().id; });
    if (run == index_.runs_.end()) return nullptr;
    run_ = *run;
    at_ = 0;
  }
  // Ids are distinct integers, so the entry is no further from the last one than its id is.
  const uint64_t here = run_[at_].id;
  const size_t first = id >= here ? at_ : at_ - std::min<uint64_t>(at_, here - id);
  const size_t last = id >= here ? at_ + std::min<uint64_t>(run_.size() - at_ - 1, id - here) : at_;
  at_ = std::ranges::lower_bound(run_.subspan(first, last - first), id, {}, &Entry::id) - run_.begin();
  return run_[at_].id == id ? &run_[at_] : nullptr;
}

std::vector<const Listed*> Index::listed(const std::vector<bool>& wanted_kinds) const {
  return select(listed_, [&](const Listed& one) { return wanted_kinds[one.entry.kind]; });
}

std::vector<const Entry*> Index::entries(const std::vector<bool>& wanted_kinds) const {
  return select(runs_, [&](const Entry& entry) { return wanted_kinds[entry.kind]; });
}

}  // namespace bimq::step
