#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/file.hpp"

// Files by descriptor. A call that fails gives -1, false or null, and last_system_error() then says why.
namespace bimq::os {

inline constexpr int kStandardOutput = 1;

// Never waits, even for a pipe.
int open_to_read(const char* path);
// Creates it for its owner alone. Fails on a pipe that has no reader.
int open_to_append(const char* path);
// A pipe or device that exists.
int open_to_write(const char* path);
// Fails if it exists.
int create_file(const char* path, std::filesystem::perms permissions);
// Another descriptor for the stream's file.
int duplicate(std::FILE* stream);
// Takes over the descriptor, also if it fails.
std::FILE* as_stream(int descriptor);
void close_file(int descriptor);

// How many bytes it read: 0 at the end of the file.
int64_t read_at(int descriptor, uint64_t offset, std::span<char> out);
// Waits for a slow reader. Gives how many bytes it wrote, which is all unless it failed.
size_t write_all(int descriptor, std::string_view text);
// Removes the bytes that were written last, unless another writer has added to them. Keeps last_system_error().
void take_back(int descriptor, size_t bytes);
bool flush_to_disk(int descriptor);
// False if another process holds the lock. True where the file system has no locks.
bool try_lock(int descriptor);

FileStamp stamp_of(int descriptor);
// Regular, directory or unknown.
std::filesystem::file_type type_of(int descriptor);
bool is_terminal(int descriptor);
// A name by which a library can open a file that has none.
std::string path_of(std::FILE* stream);
// Whether the last failure was a full disk or quota.
bool ran_out_of_room();

bool create_folder(const char* path, std::filesystem::perms permissions);
// In one step.
bool exchange(const char* first, const char* second);

}  // namespace bimq::os
