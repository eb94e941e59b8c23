#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

namespace bimq::step {

// How much of a class's statements the index holds.
enum class Keep : uint8_t {
  kNothing,
  kPosition,  // Enough to find one by its id.
  kListing,   // Also listed by class.
  kText,      // With a copy of the text too: for those that most questions read.
};

struct ClassCode {
  uint16_t kind;  // The caller's own number for the class.
  Keep keep;
};

// Given a statement's keyword in capitals, or the several of a complex instance. Called from any thread.
using Classifier = std::function<ClassCode(std::span<const std::string> keywords)>;

// Where one "#12=CLASS(...);" is.
struct Entry {
  uint64_t id;
  uint64_t offset : 40;  // Of the "#".
  uint64_t head : 8;     // How many bytes, such as "#12=CLASS", a parser can skip.
  uint64_t kind : 16;
  uint32_t length;  // Up to and with the semicolon.
  uint32_t line;
};

struct Listed {
  Entry entry;
  const char* body;  // What follows the head. Null if it has to be read from the file.

  [[nodiscard]] uint16_t kind() const { return entry.kind; }
};

}  // namespace bimq::step
