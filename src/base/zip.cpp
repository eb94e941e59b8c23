#include "base/zip.hpp"

#include <zip.h>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace bimq {

ZipArchive::ZipArchive(const Bytes& packed) : name_(packed.name()), archive_(nullptr, zip_discard) {
  if (packed.size() > limits::kUnpackedBytes) fail("it is too large");
  content_ = packed.slice(0, packed.size());
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t* source = zip_source_buffer_create(content_.data(), content_.size(), 0, &error);
  if (source != nullptr) archive_.reset(zip_open_from_source(source, ZIP_RDONLY, &error));
  if (archive_) return;
  const std::string cause = zip_error_strerror(&error);
  zip_error_fini(&error);
  zip_source_free(source);
  fail(fmt::format("it is damaged or truncated ({})", cause));
}

std::vector<ZipArchive::Member> ZipArchive::members() const {
  std::vector<Member> all;
  for (zip_int64_t index = 0; index < zip_get_num_entries(archive_.get(), 0); ++index) {
    zip_stat_t status;
    if (zip_stat_index(archive_.get(), index, 0, &status) != 0) fail(zip_strerror(archive_.get()));
    all.push_back({.name = status.name, .index = status.index, .size = status.size});
  }
  return all;
}

std::string ZipArchive::unpack(const Member& member) const {
  const uint64_t allowed =
      std::clamp(content_.size() * limits::kPackingRatio, 64 * limits::kMiB, limits::kUnpackedBytes);
  if (member.size > allowed) {
    fail(fmt::format("{} would unpack to {} bytes, past the limit of {}; unpack it yourself if it is a real model",
                     in_quotes(member.name), member.size, allowed));
  }
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive_.get(), member.index, 0),
                                                               zip_fclose);
  if (!file) fail(zip_strerror(archive_.get()));
  // One byte more than claimed: reading to the end makes libzip check the checksum.
  std::string content(member.size + 1, '\0');
  uint64_t filled = 0;
  for (zip_int64_t got = 1; got > 0 && filled < content.size(); filled += got) {
    got = zip_fread(file.get(), &content[filled], std::min(content.size() - filled, limits::kGiB));
    if (got < 0) fail(zip_file_strerror(file.get()));
  }
  if (filled != member.size) fail(fmt::format("{} is not of the size that the archive gives", in_quotes(member.name)));
  content.pop_back();
  return content;
}

void ZipArchive::fail(std::string_view cause) const {
  throw Error(ErrorKind::kInput, fmt::format("cannot read the zip archive: {}", cause), name_);
}

}  // namespace bimq
