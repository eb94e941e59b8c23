#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "step/digits.hpp"
#include "step/entry.hpp"
#include "step/strings.hpp"

namespace bimq::step {

class Statement;

// One value of a statement, valid as long as that is. A list's items are split off only when they are visited.
class Parameter {
 public:
  enum class Kind : uint8_t { kNull, kReference, kString, kNumber, kEnumeration, kBinary, kList, kTyped };

  Parameter() = default;
  constexpr Parameter(Kind kind, std::string_view text, const Statement* owner, bool verbatim = false)
      : text_(text.data()),
        owner_(owner),
        size_(static_cast<uint32_t>(text.size())),
        kind_(kind),
        verbatim_(verbatim) {}

  static constexpr Parameter null() { return {Kind::kNull, "", nullptr}; }

  // "$" and "*" are both null.
  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is_null() const { return kind_ == Kind::kNull; }
  // As written, with its quotes, dots or brackets.
  [[nodiscard]] std::string_view raw() const { return {text_, size_}; }

  // IFCLABEL('EI60') has the type name IFCLABEL, and is 'EI60' when untyped. Any other value is itself.
  [[nodiscard]] std::string_view type_name() const;
  [[nodiscard]] Parameter untyped() const { return kind_ == Kind::kTyped ? typed_value() : *this; }

  // These see through a type name, and give nothing for a value of another kind.
  [[nodiscard, gnu::always_inline]] std::optional<uint64_t> reference() const {
    if (kind_ != Kind::kReference) return std::nullopt;
    return verbatim_ ? read_digits(text_ + 1) : unusual_reference();
  }
  [[nodiscard]] std::optional<double> real() const;  // Nothing for NaN and infinity either.
  [[nodiscard]] std::optional<int64_t> integer() const {
    if (kind_ == Kind::kNumber && verbatim_) return static_cast<int64_t>(read_digits(text_));
    return unusual_integer();
  }
  // Reads a list of plain numbers in one step. False if it is anything else, or they do not fit.
  [[nodiscard]] bool plain_reals(std::span<double> out) const;
  [[nodiscard]] DecodedString string(std::string& storage) const;
  [[nodiscard]] std::string string() const;
  [[nodiscard]] std::string enumeration() const;  // In capitals, without the dots.

  // Visits a list's items. Null has none, and any other value is its own only item.
  template <typename Visit>
  void for_each(Visit visit) const {
    if (kind_ == Kind::kTyped && untyped().kind_ == Kind::kList) return untyped().for_each(visit);
    if (kind_ != Kind::kList) {
      if (!is_null()) visit(*this);
      return;
    }
    Parameter item;
    for (const char* at = text_; next_item(at, item);) visit(item);
  }

  // As Statement::fail. Not for a null.
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  friend class Statement;

  [[nodiscard]] Parameter typed_value() const;
  // `at` is on the bracket or comma before the item.
  [[gnu::always_inline]] bool next_item(const char*& at, Parameter& item) const {
    if (*at == ')') return false;
    // Most items are a short reference, a short whole number or a "$", with no space about it.
    const char* begin = at + 1;
    const bool is_reference = *begin == '#';
    const char* digits = is_reference ? begin + 1 : begin;
    const char* end = *begin == '$' ? begin + 1 : digits + leading_digits(digits);
    if (end == digits || (*end != ',' && *end != ')')) return next_other_item(at, item);
    const Kind other = *begin == '$' ? Kind::kNull : Kind::kNumber;
    item = {is_reference ? Kind::kReference : other, {begin, end}, owner_, true};
    at = end;
    return true;
  }
  bool next_other_item(const char*& at, Parameter& item) const;
  [[nodiscard]] uint64_t unusual_reference() const;
  [[nodiscard]] std::optional<int64_t> unusual_integer() const;
  [[nodiscard]] std::string_view inside() const { return {text_ + 1, size_ - 2}; }

  const char* text_;
  const Statement* owner_;
  uint32_t size_;
  Kind kind_;
  bool verbatim_;  // A string with nothing to decode, or a reference or number of 1 to 8 digits alone.
};

// One statement, split into its parameters. It holds a copy of the text, and can be used again for the next.
class Statement {
 public:
  // One class's share of a complex instance.
  struct Part {
    std::string_view keyword;
    std::vector<Parameter> parameters;
  };

  Statement() {}  // NOLINT(modernize-use-equals-default): that would have the buffers zeroed.
  Statement(const Statement&) = delete;
  Statement& operator=(const Statement&) = delete;

  // `file_name` must outlive the statement. Throws if the text is not well formed.
  void parse(std::string_view text, const Entry& entry, const std::string& file_name);

  [[nodiscard]] const Entry& entry() const { return entry_; }
  [[nodiscard]] size_t size() const { return size_; }
  // Null past the end: older schemas have fewer attributes.
  const Parameter& operator[](size_t position) const {
    static constexpr Parameter kNull = Parameter::null();
    if (position >= size_) return kNull;
    return position < kInlineParameters ? first_[position] : rest_[position - kInlineParameters];
  }

  // A complex instance, "#3=(A(...)B(...));", has parts and no parameters until arrange() has put them in order.
  [[nodiscard]] std::span<const Part> parts() const { return parts_; }
  void arrange(std::span<const Parameter> parameters);

  // Throws an input error that names this statement and its line. The cause quotes nothing: a policy may withhold it.
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  static constexpr size_t kInlineBytes = 448;
  static constexpr size_t kZeros = 16;
  static constexpr size_t kInlineParameters = 12;

  std::string_view keep_copy(std::string_view text);
  void append(const Parameter& parameter) {
    if (size_ < kInlineParameters) {
      first_[size_] = parameter;
    } else {
      rest_.push_back(parameter);
    }
    ++size_;
  }
  const char* split_parts(const char* at, const char* end);

  Entry entry_{};
  const std::string* file_name_ = nullptr;
  size_t size_ = 0;
  std::array<Parameter, kInlineParameters> first_;
  std::array<char, kInlineBytes> short_text_;
  std::vector<Parameter> rest_;
  std::string long_text_;
  std::vector<Part> parts_;
};

}  // namespace bimq::step
