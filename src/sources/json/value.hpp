#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "sources/extent.hpp"

namespace bimq::json {

// Part of a parsed Tree, and valid as long as that is. Hold it by reference: its children follow it in memory.
// Asking for what is not there gives a null value, empty text or nothing, so that lookups can be chained.
class Value {
 public:
  enum class Kind : uint8_t { kNull, kBoolean, kNumber, kString, kArray, kObject };

  class Iterator {
   public:
    explicit Iterator(const Value* at) : at_(at) {}
    const Value& operator*() const { return *at_; }
    Iterator& operator++() {
      at_ += at_->span_;
      return *this;
    }
    bool operator==(const Iterator&) const = default;

   private:
    const Value* at_;
  };

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is_null() const { return kind_ == Kind::kNull; }
  [[nodiscard]] bool is_string() const { return kind_ == Kind::kString; }
  [[nodiscard]] bool is_array() const { return kind_ == Kind::kArray; }
  [[nodiscard]] bool is_object() const { return kind_ == Kind::kObject; }

  // A string's content, unescaped.
  [[nodiscard]] std::string_view text() const { return is_string() ? text_ : std::string_view(); }
  [[nodiscard]] std::optional<double> number() const {
    return kind_ == Kind::kNumber ? std::optional(number_) : std::nullopt;
  }
  [[nodiscard]] std::optional<bool> boolean() const {
    return kind_ == Kind::kBoolean ? std::optional(text_ == "true") : std::nullopt;
  }
  // Anything but a string, as the file has it.
  [[nodiscard]] std::string_view written() const { return is_string() ? std::string_view() : text_; }
  // Of a member of an object.
  [[nodiscard]] std::string_view key() const { return key_; }
  // Without the key.
  [[nodiscard]] Extent extent() const { return {offset_, length_}; }

  // The items of an array, or the members of an object.
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] Iterator begin() const { return Iterator(this + 1); }
  [[nodiscard]] Iterator end() const { return Iterator(this + span_); }

  // The first member with this key. It takes time in the number of members.
  const Value& operator[](std::string_view key) const {
    static constexpr Value kMissing;
    if (!is_object()) return kMissing;
    for (const Value& member : *this) {
      if (member.key_ == key) return member;
    }
    return kMissing;
  }

 private:
  friend class TreeBuilder;

  std::string_view key_;
  std::string_view text_;
  double number_ = 0;
  uint64_t offset_ = 0;
  uint32_t length_ = 0;
  uint32_t size_ = 0;
  uint32_t span_ = 1;  // Itself and all below it.
  Kind kind_ = Kind::kNull;
};

}  // namespace bimq::json
