#include "query/sql/scratch_files.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <cstring>
#include <new>

#include "base/error.hpp"

namespace bimq::sqlite {
namespace {

struct ScratchFile : sqlite3_file {
  char* bytes = nullptr;
  sqlite3_int64 size = 0;
  sqlite3_int64 room = 0;
};

ScratchFile& scratch(sqlite3_file* file) { return *static_cast<ScratchFile*>(file); }

int read_bytes(sqlite3_file* handle, void* out, int count, sqlite3_int64 offset) {
  const ScratchFile& file = scratch(handle);
  const sqlite3_int64 there = std::clamp<sqlite3_int64>(file.size - offset, 0, count);
  if (there > 0) std::memcpy(out, file.bytes + offset, there);
  std::memset(static_cast<char*>(out) + there, 0, count - there);
  return there == count ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
}

int write_bytes(sqlite3_file* handle, const void* bytes, int count, sqlite3_int64 offset) {
  ScratchFile& file = scratch(handle);
  const sqlite3_int64 end = offset + count;
  if (end > file.room) {
    // SQLite's own "memdb" doubles a file, which could spend half of a statement's memory on nothing.
    const sqlite3_int64 room = end + (end / 16);
    void* grown = sqlite3_realloc64(file.bytes, room);
    if (grown == nullptr) return SQLITE_IOERR_NOMEM;
    file.bytes = static_cast<char*>(grown);
    file.room = room;
  }
  if (offset > file.size) std::memset(file.bytes + file.size, 0, offset - file.size);
  std::copy_n(static_cast<const char*>(bytes), count, file.bytes + offset);
  file.size = std::max(file.size, end);
  return SQLITE_OK;
}

int close_file(sqlite3_file* file) {
  sqlite3_free(scratch(file).bytes);
  return SQLITE_OK;
}

int truncate_file(sqlite3_file* file, sqlite3_int64 size) {
  scratch(file).size = std::min(scratch(file).size, size);
  return SQLITE_OK;
}

int tell_size(sqlite3_file* file, sqlite3_int64* size) {
  *size = scratch(file).size;
  return SQLITE_OK;
}

int tell_unlocked(sqlite3_file* /*file*/, int* locked) {
  *locked = 0;
  return SQLITE_OK;
}

int do_nothing(sqlite3_file* /*file*/, int /*how*/) { return SQLITE_OK; }

constexpr sqlite3_io_methods kMethods = {.iVersion = 1,
                                         .xClose = close_file,
                                         .xRead = read_bytes,
                                         .xWrite = write_bytes,
                                         .xTruncate = truncate_file,
                                         .xSync = do_nothing,
                                         .xFileSize = tell_size,
                                         .xLock = do_nothing,
                                         .xUnlock = do_nothing,
                                         .xCheckReservedLock = tell_unlocked,
                                         .xFileControl = [](sqlite3_file*, int, void*) { return SQLITE_NOTFOUND; },
                                         .xSectorSize = [](sqlite3_file*) { return 0; },
                                         .xDeviceCharacteristics = [](sqlite3_file*) { return 0; }};

int open_file(sqlite3_vfs* /*system*/, const char* name, sqlite3_file* place, int flags, int* granted) {
  auto* file = new (place) ScratchFile{};
  if (name != nullptr) return SQLITE_CANTOPEN;
  file->pMethods = &kMethods;
  if (granted != nullptr) *granted = flags;
  return SQLITE_OK;
}

}  // namespace

const char* scratch_file_system() {
  static sqlite3_vfs system;
  static const bool kRegistered = [] {
    const sqlite3_vfs* in_memory = sqlite3_vfs_find("memdb");
    if (in_memory == nullptr) return false;
    system = *in_memory;
    system.zName = "scratch";
    system.szOsFile = sizeof(ScratchFile);
    system.xOpen = open_file;
    return sqlite3_vfs_register(&system, 0) == SQLITE_OK;
  }();
  if (!kRegistered) throw Error(ErrorKind::kSystem, "SQLite could not be given temporary files in memory");
  return system.zName;
}

}  // namespace bimq::sqlite
