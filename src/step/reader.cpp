#include "step/reader.hpp"

namespace bimq::step {

std::string_view Reader::text(const Entry& entry) {
  const uint64_t number = entry.offset / kPageBytes;
  const size_t within = entry.offset % kPageBytes;
  if (within + entry.length > kPageBytes + kOverlap) {
    long_text_.resize(entry.length);
    file_.read(entry.offset, long_text_);
    return long_text_;
  }
  Page& page = pages_[number % kPages];
  if (page.number != number) {
    if (!page.bytes) page.bytes = std::make_unique_for_overwrite<char[]>(kPageBytes + kOverlap);
    const uint64_t begin = number * kPageBytes;
    page.number = ~uint64_t{0};
    file_.read(begin, {page.bytes.get(), std::min<uint64_t>(kPageBytes + kOverlap, file_.size() - begin)});
    page.number = number;
  }
  return {page.bytes.get() + within, entry.length};
}

}  // namespace bimq::step
