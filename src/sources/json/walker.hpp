#pragma once

#include <optional>
#include <string>

#include "sources/json/brackets.hpp"
#include "sources/json/tree.hpp"

namespace bimq::json {

// Goes through a UTF-8 file from start to end, holding one value at a time. Errors name the file and line.
//
//   walker.enter();                                        // [ ... ]
//   while (walker.next_item()) use(walker.read());
//
//   walker.enter();                                        // { ... }
//   while (auto key = walker.next_key()) { read(), skip() or enter() }
//
//   while (walker.peek() != '\0') { walker.read_until('\t'); use(walker.read()); }  // id<TAB>json
//
// What it returns is valid until it is next moved.
class Walker {
 public:
  explicit Walker(const Bytes& file, uint64_t offset = 0, uint64_t line = 1);

  [[nodiscard]] const Bytes& file() const { return file_; }
  // Moves to the next character that is not blank, and gives it. '\0' at the end of the file.
  char peek();
  [[nodiscard]] uint64_t offset() const { return window_offset_ + at_; }
  uint64_t line();

  // Steps into the array or object that comes next.
  void enter();
  // At the end of the array or object, these step out of it.
  bool next_item();
  std::optional<std::string> next_key();

  // The whole of the value that comes next.
  const Value& read();
  // The same, or null with nothing consumed if it is longer than this or never ends.
  const Value* read_within(uint64_t most_bytes);
  // Its text, found by brackets and quotes alone, for a Tree to parse later or never.
  std::string_view read_unparsed();
  std::optional<std::string_view> read_unparsed_within(uint64_t most_bytes);
  // Checks the value that comes next, of any size, and keeps nothing.
  void skip();
  // Text that is not JSON, up to a separator on the same line, which is consumed.
  std::string read_until(char separator);
  // Throws unless only blanks are left.
  void finish();

  // For the value last read, or any part of it.
  uint64_t line_of(const Value& value) { return tree_.line_of(value); }
  [[noreturn]] void fail(const std::string& cause);

 private:
  bool extend();
  bool next(char closer);
  char peek_inside();
  std::optional<size_t> length_of_value(uint64_t most_bytes);

  const Bytes& file_;
  Tree tree_;
  std::string window_;  // size_ bytes of the file, then padding.
  uint64_t window_offset_ = 0;
  size_t size_ = 0;
  size_t at_ = 0;
  size_t counted_ = 0;
  uint64_t line_ = 1;  // At counted_.
  // How far the last value that was too long has been searched, so that its parts need not be again.
  ValueEnd too_long_;
  uint64_t too_long_offset_ = 0;
  int depth_ = 0;
  bool just_entered_ = false;
};

}  // namespace bimq::json
