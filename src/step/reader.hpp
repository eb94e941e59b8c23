#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>

#include "step/index.hpp"

namespace bimq::step {

// Fetches statements' text through a small cache of the file's pages. For one thread at a time.
class Reader {
 public:
  explicit Reader(const Index& index) : file_(index.file()), finder_(index) {}

  const Entry* find(uint64_t id) { return finder_.find(id); }

  // A statement without the head that its entry says can be skipped. Valid until the next call.
  std::string_view body(const Entry& entry) { return text(entry).substr(entry.head); }
  std::string_view body(const Listed& listed) {
    if (listed.body == nullptr) return body(listed.entry);
    return {listed.body, size_t{listed.entry.length} - listed.entry.head};
  }
  // The whole of it.
  std::string_view text(const Entry& entry) {
    const uint64_t number = entry.offset / kPageBytes;
    const size_t within = entry.offset % kPageBytes;
    if (within + entry.length > kPageBytes + kOverlap) return read_long(entry);
    Page& page = pages_[number % kPages];
    if (page.number != number) read_page(number, page);
    return {page.bytes.get() + within, entry.length};
  }

  [[nodiscard]] const std::string& file_name() const { return file_.name(); }

 private:
  static constexpr size_t kPageBytes = 8192;
  static constexpr size_t kOverlap = 512;  // Holds the rest of most statements that start at a page's end.
  static constexpr size_t kPages = 256;

  struct Page {
    uint64_t number = ~uint64_t{0};
    std::unique_ptr<char[]> bytes;
  };

  std::string_view read_long(const Entry& entry);
  void read_page(uint64_t number, Page& page) const;

  const Bytes& file_;
  Index::Finder finder_;
  std::array<Page, kPages> pages_;
  std::string long_text_;
};

}  // namespace bimq::step
