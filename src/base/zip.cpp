#include "base/zip.hpp"

#include <zip.h>

#include <exception>
#include <new>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace bimq {
namespace {

// A lack of memory is no fault of the archive's.
std::string cause_of(zip_error_t* error) {
  constexpr int kZlibOutOfMemory = -4;
  const int code = zip_error_code_zip(error);
  if (code == ZIP_ER_MEMORY || (code == ZIP_ER_ZLIB && zip_error_code_system(error) == kZlibOutOfMemory)) {
    throw std::bad_alloc();
  }
  return zip_error_strerror(error);
}

}  // namespace

// Lets libzip read the archive where it is.
struct ZipArchive::Source {
  const Bytes& packed;
  uint64_t offset = 0;
  zip_error_t error{};
  std::exception_ptr thrown;  // It may not pass through libzip, which is C.

  zip_int64_t read(std::span<char> out) noexcept {
    try {
      packed.read(offset, out);
      offset += out.size();
      return std::ssize(out);
    } catch (...) {
      thrown = std::current_exception();
      zip_error_set(&error, ZIP_ER_READ, 0);
      return -1;
    }
  }

  static zip_int64_t answer(void* source, void* data, zip_uint64_t length, zip_source_cmd_t command) {
    Source& self = *static_cast<Source*>(source);
    switch (command) {
      case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
      case ZIP_SOURCE_OPEN: self.offset = 0; return 0;
      case ZIP_SOURCE_READ:
        return self.read({static_cast<char*>(data), std::min<uint64_t>(length, self.packed.size() - self.offset)});
      case ZIP_SOURCE_TELL: return static_cast<zip_int64_t>(self.offset);
      case ZIP_SOURCE_SEEK: {
        const zip_int64_t to =
            zip_source_seek_compute_offset(self.offset, self.packed.size(), data, length, &self.error);
        if (to < 0) return -1;
        self.offset = to;
        return 0;
      }
      case ZIP_SOURCE_STAT: {
        auto* status = static_cast<zip_stat_t*>(data);
        zip_stat_init(status);
        status->size = self.packed.size();
        status->valid = ZIP_STAT_SIZE;
        return sizeof(zip_stat_t);
      }
      case ZIP_SOURCE_ERROR: return zip_error_to_data(&self.error, data, length);
      default: return 0;
    }
  }
};

ZipArchive::ZipArchive(const Bytes& packed)
    : source_(std::make_unique<Source>(Source{.packed = packed})), archive_(nullptr, zip_discard) {
  if (packed.size() > limits::kUnpackedBytes)
    fail(fmt::format("it is past the limit of {} bytes", limits::kUnpackedBytes));
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t* source = zip_source_function_create(Source::answer, source_.get(), &error);
  if (source != nullptr) archive_.reset(zip_open_from_source(source, ZIP_RDONLY, &error));
  if (archive_) return;
  zip_source_free(source);
  const std::unique_ptr<zip_error_t, void (*)(zip_error_t*)> owner(&error, zip_error_fini);
  const std::string cause = cause_of(&error);
  fail(fmt::format("it is damaged or truncated ({})", cause));
}

ZipArchive::~ZipArchive() = default;

std::vector<ZipArchive::Member> ZipArchive::members() const {
  std::vector<Member> all;
  for (zip_int64_t index = 0; index < zip_get_num_entries(archive_.get(), 0); ++index) {
    zip_stat_t status;
    if (zip_stat_index(archive_.get(), index, 0, &status) != 0) fail(cause_of(zip_get_error(archive_.get())));
    all.push_back({.name = status.name, .index = status.index, .size = status.size});
  }
  return all;
}

void ZipArchive::check_size(std::string_view what, uint64_t unpacked, std::string_view advice) const {
  const uint64_t allowed =
      std::clamp(source_->packed.size() * limits::kPackingRatio, 64 * limits::kMiB, limits::kUnpackedBytes);
  if (unpacked <= allowed) return;
  fail(fmt::format("{} would unpack to {} bytes, past the limit of {}{}", what, unpacked, allowed, advice));
}

std::string ZipArchive::unpack(const Member& member) const {
  check_size(in_quotes(member.name), member.size, "; unpack it yourself if it is a real model");
  std::string content;
  content.reserve(member.size);
  unpack(member, [&](std::string_view block) { content += block; });
  return content;
}

void ZipArchive::unpack(const Member& member, const std::function<void(std::string_view)>& take) const {
  constexpr size_t kUnpackedBlockBytes = 65'536;
  check_size(in_quotes(member.name), member.size);
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive_.get(), member.index, 0),
                                                               zip_fclose);
  if (!file) fail(cause_of(zip_get_error(archive_.get())));
  std::string block(kUnpackedBlockBytes, '\0');
  uint64_t seen = 0;
  // Reading to the end makes libzip check the checksum.
  while (const zip_int64_t got = zip_fread(file.get(), block.data(), block.size())) {
    if (got < 0) fail(cause_of(zip_file_get_error(file.get())));
    seen += got;
    if (seen > member.size) break;
    take({block.data(), static_cast<size_t>(got)});
  }
  if (seen != member.size) fail(fmt::format("{} is not of the size that the archive gives", in_quotes(member.name)));
}

void ZipArchive::fail(std::string_view cause) const {
  if (source_->thrown) std::rethrow_exception(source_->thrown);
  throw Error(ErrorKind::kInput, fmt::format("cannot read the zip archive: {}", cause), source_->packed.name());
}

}  // namespace bimq
