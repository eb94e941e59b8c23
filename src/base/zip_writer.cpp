#include "base/zip_writer.hpp"

#include <zip.h>

#include <memory>

#include "base/error.hpp"

namespace bimq {

std::string zipped(const std::vector<std::pair<std::string, std::string>>& members) {
  constexpr zip_uint16_t kFirstDosDate = (1U << 5U) | 1U;  // 1980-01-01
  const auto check = [](bool done) {
    if (!done) throw Error(ErrorKind::kSystem, "cannot make a zip archive");
  };
  const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> buffer(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  std::unique_ptr<zip_t, decltype(&zip_discard)> archive(zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr),
                                                         zip_discard);
  check(archive != nullptr);
  zip_source_keep(buffer.get());  // The archive has taken the first hold on it.
  for (const auto& [name, content] : members) {
    zip_source_t* source = zip_source_buffer(archive.get(), content.data(), content.size(), 0);
    const zip_int64_t index = zip_file_add(archive.get(), name.c_str(), source, ZIP_FL_ENC_UTF_8);
    if (index < 0) zip_source_free(source);
    check(index >= 0 && zip_file_set_dostime(archive.get(), index, 0, kFirstDosDate, 0) == 0);
  }
  zip_t* closing = archive.release();
  if (zip_close(closing) != 0) archive.reset(closing);
  zip_stat_t written;
  check(archive == nullptr && zip_source_stat(buffer.get(), &written) == 0 && zip_source_open(buffer.get()) == 0);
  std::string bytes(written.size, '\0');
  check(zip_source_read(buffer.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
  zip_source_close(buffer.get());
  return bytes;
}

}  // namespace bimq
