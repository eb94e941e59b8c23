#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/datum.hpp"

namespace bimq {

struct ValueType {
  std::string_view name;  // "IfcLengthMeasure"; may be empty.
  std::string_view unit;  // An SI symbol or a currency; may be empty.
};

inline constexpr ValueType kUntyped;
inline constexpr ValueType kMetres{.name = "IfcLengthMeasure", .unit = "m"};

// A field's value, in SI. Text and items are not owned: they live as long as the model.
class Value {
 public:
  enum class Kind : uint8_t {
    kNone,
    kBoolean,
    kInteger,
    kReal,
    kText,
    kList,
    kRange,     // Its items are the lower bound, the upper bound and the set point.
    kRedacted,  // Its text is the policy's placeholder.
  };

  Value() = default;
  static Value none(const ValueType& type) { return {Kind::kNone, type}; }
  static Value of_boolean(bool flag, const ValueType& type = kUntyped) {
    return whole(Kind::kBoolean, flag ? 1 : 0, type);
  }
  static Value of_integer(int64_t number, const ValueType& type = kUntyped) {
    return whole(Kind::kInteger, number, type);
  }
  static Value of_real(double number, const ValueType& type = kUntyped) {
    Value value(Kind::kReal, type);
    value.real_ = number;
    return value;
  }
  static Value of_text(std::string_view text, const ValueType& type = kUntyped) {
    return run(Kind::kText, text.data(), text.size(), type);
  }
  static Value redacted(std::string_view placeholder) {
    return run(Kind::kRedacted, placeholder.data(), placeholder.size(), kUntyped);
  }
  // A list or range has the type of its items.
  static Value of_items(Kind kind, std::span<const Value> items);

  [[nodiscard]] Value as(const ValueType& type) const {
    Value value = *this;
    value.type_ = &type;
    return value;
  }

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] const ValueType& type() const { return *type_; }
  [[nodiscard]] std::string_view unit() const { return type_->unit; }

  [[nodiscard]] std::optional<bool> boolean() const {
    return kind_ == Kind::kBoolean ? std::optional(integer_ != 0) : std::nullopt;
  }
  [[nodiscard]] std::optional<double> number() const {
    if (kind_ == Kind::kInteger) return static_cast<double>(integer_);
    return kind_ == Kind::kReal ? std::optional(real_) : std::nullopt;
  }
  // Each is empty for a value of another kind.
  [[nodiscard]] std::string_view text() const {
    return kind_ == Kind::kText ? std::string_view(static_cast<const char*>(first_), size_) : std::string_view();
  }
  [[nodiscard]] std::span<const Value> items() const {
    if (kind_ != Kind::kList && kind_ != Kind::kRange) return {};
    return {static_cast<const Value*>(first_), size_};
  }

  [[nodiscard]] Datum datum() const;
  // Same content and unit; 2 equals 2.0.
  bool operator==(const Value& other) const;
  [[nodiscard]] uint64_t hash() const;

 private:
  Value(Kind kind, const ValueType& type) : type_(&type), kind_(kind) {}

  static Value whole(Kind kind, int64_t number, const ValueType& type) {
    Value value(kind, type);
    value.integer_ = number;
    return value;
  }
  static Value run(Kind kind, const void* first, size_t size, const ValueType& type) {
    Value value(kind, type);
    value.first_ = first;
    value.size_ = static_cast<uint32_t>(size);
    return value;
  }

  union {
    int64_t integer_ = 0;
    double real_;
    const void* first_;
  };
  const ValueType* type_ = &kUntyped;
  uint32_t size_ = 0;
  Kind kind_ = Kind::kNone;
};

// "0.9 m", "EI60"
std::string text_with_unit(const Value& value);

}  // namespace bimq
