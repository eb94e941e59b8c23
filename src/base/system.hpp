#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

// What bimq asks of the operating system besides files. The calls themselves are in os/.
namespace bimq {

// Zeroed memory straight from the system, which costs nothing until it is touched.
class Pages {
 public:
  explicit Pages(size_t size);
  Pages(Pages&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}
  Pages& operator=(Pages&&) = delete;
  ~Pages();

  [[nodiscard]] std::span<std::byte> bytes() const { return bytes_; }

 private:
  std::span<std::byte> bytes_;
};

uint64_t peak_memory_bytes();
// Hands back to the system what the allocator has kept of freed memory.
void release_freed_memory();
std::optional<std::string> environment_variable(const char* name);

// Waits for standard input and takes what there is. 0 at its end.
size_t read_input(std::span<char> out);
// Unbuffered. False if standard output takes no more.
bool write_output(std::string_view text);

bool is_terminal(std::FILE* stream);
// Makes a write to a closed pipe an error and not the end of the process.
void ignore_broken_pipes();
// What errno holds, in words.
std::string last_system_error();

// The character that `byte` is in an 8-bit character set named as iconv names it, or U+FFFD.
char32_t decode_byte(const char* character_set, char byte);

// Converts from UTF-8, UTF-16 or ISO-8859-1, and leaves in `bytes` all from the first that is no character.
std::string take_as_utf8(std::string& bytes, const char* character_set);

// From the encoding that a byte order mark names, or else UTF-8. Throws an input error with the line in `file`.
std::string decode_text(std::string bytes, std::string_view file);

}  // namespace bimq
