#include "step/reader.hpp"

namespace bimq::step {

std::string_view Reader::read_long(const Entry& entry) {
  long_text_.resize(entry.length);
  file_.read(entry.offset, long_text_);
  return long_text_;
}

void Reader::read_page(uint64_t number, Page& page) const {
  if (!page.bytes) page.bytes = std::make_unique_for_overwrite<char[]>(kPageBytes + kOverlap);
  const uint64_t begin = number * kPageBytes;
  page.number = ~uint64_t{0};
  file_.read(begin, {page.bytes.get(), std::min<uint64_t>(kPageBytes + kOverlap, file_.size() - begin)});
  page.number = number;
}

}  // namespace bimq::step
