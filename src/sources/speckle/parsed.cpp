#include "sources/speckle/parsed.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/limits.hpp"

namespace bimq::speckle {

const json::Value& Parsed::load(const Bytes& file, const Located& located) {
  located_ = located;
  shifts_.clear();
  text_.clear();
  const uint64_t start = located.extent.offset;
  uint64_t copied = start;
  const auto copy_to = [&](uint64_t end) {
    const size_t had = text_.size();
    if (had + (end - copied) > limits::kJsonItemBytes) {
      throw Error(
          ErrorKind::kInput,
          fmt::format("without its children, this object is past the limit of {} bytes", limits::kJsonItemBytes),
          place_of(file.name(), located.line));
    }
    text_.resize(had + (end - copied));
    file.read(copied, std::span(text_).subspan(had));
  };
  for (const Hole& hole : located.holes != nullptr ? std::span(*located.holes) : std::span<const Hole>()) {
    copy_to(hole.extent.offset);
    text_.append(R"({"referencedId":")").append(hole.id()).append("\"").append(hole.line_breaks, '\n').append("}");
    copied = hole.extent.offset + hole.extent.length;
    shifts_.push_back({start + text_.size(), copied - (start + text_.size())});
  }
  copy_to(start + located.extent.length);
  const size_t size = text_.size();
  text_.resize(size + json::kPadding);
  return tree_.parse({text_.data(), size}, file, start, located.line);
}

uint64_t Parsed::in_file(uint64_t offset) const {
  const auto after = std::ranges::upper_bound(shifts_, offset, {}, &Shift::from);
  return after == shifts_.begin() ? offset : offset + std::prev(after)->by;
}

Located Parsed::locate(const json::Value& value) {
  const Extent extent = value.extent();
  if (extent.offset == located_.extent.offset && extent.length > 0) return located_;
  const uint64_t offset = in_file(extent.offset);
  return {{offset, in_file(extent.offset + extent.length) - offset}, tree_.line_of(value)};
}

}  // namespace bimq::speckle
