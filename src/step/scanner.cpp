#include "step/scanner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/activity.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "step/digits.hpp"

namespace bimq::step {

Scanner::Scanner(const Bytes& file, const Classifier& classify, const ScanOptions& options, Arena& arena)
    : file_(file),
      classify_(classify),
      kernel_(kernels().at(options.kernel)),
      block_bytes_(std::clamp<uint64_t>(file.size(), 1, options.block_bytes)),
      writer_(arena),
      buffer_(std::make_unique<char[]>(block_bytes_ + (2 * kPadding))),
      ends_(std::make_unique_for_overwrite<uint32_t[]>(block_bytes_ + kPadding)),
      lines_(std::make_unique_for_overwrite<LineWord[]>((block_bytes_ / kWordBytes) + 2)),
      heads_(std::make_unique_for_overwrite<PlainHead[]>((block_bytes_ / std::size("#1=A(")) + 2)) {}

Segment Scanner::scan(uint64_t begin, uint64_t limit, Overrun overrun) {
  segment_ = {.end = begin};
  structure_ = {.ends = ends_.get(), .lines = lines_.get()};
  entry_count_ = 0;
  listed_.clear();
  listed_kinds_.clear();
  block_offset_ = begin;
  block_line_ = 0;

  const uint64_t readable = overrun == Overrun::kYes ? file_.size() : limit;
  while (!stopped() && segment_.end < limit && block_offset_ < readable) {
    Activity::checkpoint();
    const size_t size = std::min<uint64_t>(block_bytes_, readable - block_offset_);
    file_.read(block_offset_, {buffer_.get() + kPadding, size});
    kernel_.find_structure({block(), size}, structure_);
    take_statements(limit);
    if (stopped() || segment_.end >= limit) break;
    if (structure_.fault != Lexer::Event::kNone) fail_lexing();
    block_line_ = line_at(size);
    block_offset_ += size;
  }
  if (!stopped() && segment_.end < limit && block_offset_ == file_.size()) fail_truncated();

  const std::span<Entry> entries(entries_.data(), entry_count_);
  if (!std::ranges::is_sorted(entries, {}, &Entry::id)) std::ranges::stable_sort(entries, {}, &Entry::id);
  segment_.entries = writer_.copy<Entry>(entries);
  segment_.listed = writer_.copy<Listed>(listed_);
  segment_.listed_kinds = writer_.copy<uint16_t>(listed_kinds_);
  return std::move(segment_);
}

void Scanner::take_statements(uint64_t limit) {
  std::span<const uint32_t> ends(ends_.get(), structure_.end_count);
  const auto last = std::ranges::partition_point(ends, [&](uint32_t end) { return block_offset_ + end < limit; });
  if (last != ends.end()) ends = {ends.begin(), last + 1};

  // The first may have begun in an earlier block.
  while (!ends.empty()) {
    take_irregular(ends[0]);
    if (stopped()) return;
    PlainHead* heads_end = heads_.get();
    const size_t plain = kernel_.read_heads(block(), ends, *spellings_, heads_end);
    for (const PlainHead* head = heads_.get(); head != heads_end; ++head) take_plain(*head);
    segment_.statements += plain;
    move_past(ends[plain]);
    ends = ends.subspan(plain + 1);
  }
}

[[gnu::always_inline]] inline void Scanner::keep(Entry entry, Keep what, const char* text) {
  if (what == Keep::kNothing) return;
  if (entry_count_ == entries_.size()) entries_.resize((2 * entry_count_) + 1024);
  entries_[entry_count_++] = entry;
  if (what == Keep::kPosition) return;
  const bool copied = what == Keep::kText && text != nullptr;
  const char* body = copied ? writer_.text({text + entry.head, text + entry.length}).data() : nullptr;
  listed_.push_back({.entry = entry, .body = body});
  listed_kinds_.push_back(entry.kind);
}

[[gnu::always_inline]] inline void Scanner::take_plain(const PlainHead& head) {
  const char* text = block() + head.begin;
  keep({.id = read_digits(text + 1),
        .offset = block_offset_ + head.begin,
        .head = head.bracket - head.begin,
        .kind = head.code.kind,
        .length = head.end - head.begin,
        .line = static_cast<uint32_t>(line_at(head.begin))},
       head.code.keep, text);
}

void Scanner::take_irregular(uint32_t end) {
  std::string storage;
  std::string_view text;
  Head head = head_of_next(block_offset_ + end, storage, text);
  const uint64_t line = segment_.lines + count_line_breaks(text.substr(0, head.begin));
  const uint64_t length = block_offset_ + end - segment_.end - head.begin;
  Entry entry{.id = head.id,
              .offset = segment_.end + head.begin,
              .kind = 0,
              .length = static_cast<uint32_t>(length),
              .line = static_cast<uint32_t>(line)};
  text.remove_prefix(head.begin);

  if (length > limits::kStatementBytes) {
    segment_.fault = {fmt::format("a statement is longer than the limit of {} bytes", limits::kStatementBytes), line};
  } else if (head.form == Head::Form::kInstance) {
    const ClassCode code = classify_(head.keywords);
    entry.kind = code.kind;
    keep(entry, code.keep, storage.empty() ? text.data() : nullptr);
    ++segment_.statements;
    const std::string_view start = text.substr(0, text.find('(') + 1);
    if (storage.empty() && head.keywords.size() == 1 && start.find('/') == std::string_view::npos &&
        !trim(start.substr(0, start.size() - 1)).ends_with('=')) {
      spellings_->add(start.substr(start.find('=')), code);
    }
  } else if (head.form == Head::Form::kKeyword) {
    segment_.reached_end_keyword = head.keywords[0] == kEndKeyword;
    segment_.markers.push_back({std::move(head.keywords[0]), entry});
  } else if (head.form != Head::Form::kIgnored) {
    // Nothing is quoted: a policy may withhold it.
    segment_.fault = {"expected a statement such as #12=IFCWALL(...);", line};
  }
  move_past(end);
}

void Scanner::move_past(uint32_t end) {
  segment_.end = block_offset_ + end;
  segment_.lines = line_at(end);
}

// Points `text` into the block if the statement lies there, else at enough of its start, read into `storage`.
Head Scanner::head_of_next(uint64_t end, std::string& storage, std::string_view& text) const {
  const uint64_t length = end - segment_.end;
  if (segment_.end >= block_offset_ && end > segment_.end) {
    text = {block() + (segment_.end - block_offset_), length};
    return read_head(text);
  }
  for (uint64_t wanted = 512;; wanted *= 8) {
    storage = file_.slice(segment_.end, std::min(wanted, length));
    text = storage;
    Head head = read_head(text);
    if (wanted >= length || head.form != Head::Form::kCutShort) return head;
  }
}

void Scanner::fail_lexing() {
  const char* cause = structure_.fault == Lexer::Event::kSecondEquals
                          ? "a statement starts before the previous one has ended with a semicolon"
                          : "text follows the end of a string: an apostrophe in a string must be doubled (''), and "
                            "each string closed";
  segment_.fault = {cause, line_at(structure_.fault_at)};
}

void Scanner::fail_truncated() {
  std::string storage;
  std::string_view text;
  const Head head = head_of_next(file_.size(), storage, text);
  const bool started = head.begin != std::string_view::npos;
  std::string_view where = started ? "in the middle of this statement" : "before END-ISO-10303-21;";
  if (structure_.lexer.in_string()) where = "in a string of this statement";
  if (structure_.lexer.in_comment()) where = "in a comment";
  segment_.fault = {fmt::format("the file is truncated: it ends {}", where),
                    segment_.lines + (started ? count_line_breaks(text.substr(0, head.begin)) : 0)};
}

}  // namespace bimq::step
