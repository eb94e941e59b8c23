#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace bimq {

// A value as JSON has them, which keeps its members in order. Answers and messages are made of these.
// NOLINTBEGIN(google-explicit-constructor): rows read best when plain values convert.
class Datum {
 public:
  using List = std::vector<Datum>;
  using Member = std::pair<std::string, Datum>;
  using Members = std::vector<Member>;

  Datum();
  Datum(bool value);
  Datum(int64_t value);
  Datum(double value);
  Datum(const char* text);
  Datum(std::string_view text);
  Datum(std::string text);
  Datum(List items);
  Datum(Members members);
  Datum(const std::vector<std::string>& texts);
  template <std::integral Integer>
  Datum(Integer value) : Datum(static_cast<int64_t>(value)) {}
  template <typename Present>
  Datum(const std::optional<Present>& value) : Datum(value ? Datum(*value) : Datum()) {}

  // Out of line: the variant's code would otherwise be compiled again in every file.
  Datum(const Datum& other);
  Datum(Datum&& other) noexcept;
  Datum& operator=(const Datum& other);
  Datum& operator=(Datum&& other) noexcept;
  ~Datum();

  static Datum object(size_t expected_members = 0);
  static Datum list();
  // Null for empty text.
  static Datum text_or_null(std::string_view text);

  [[nodiscard]] bool is_null() const { return value_.index() == 0; }
  // Each is null if the value is of another kind.
  [[nodiscard]] const bool* boolean() const { return std::get_if<bool>(&value_); }
  [[nodiscard]] const int64_t* integer() const { return std::get_if<int64_t>(&value_); }
  [[nodiscard]] const double* real() const { return std::get_if<double>(&value_); }
  [[nodiscard]] const std::string* string() const { return std::get_if<std::string>(&value_); }
  [[nodiscard]] const List* items() const { return std::get_if<List>(&value_); }
  [[nodiscard]] List* items() { return std::get_if<List>(&value_); }
  [[nodiscard]] const Members* members() const { return std::get_if<Members>(&value_); }
  [[nodiscard]] Members* members() { return std::get_if<Members>(&value_); }
  // An integer or a real.
  [[nodiscard]] std::optional<double> number() const;
  // Empty unless this is a string.
  [[nodiscard]] std::string_view text() const;

  [[nodiscard]] const Datum* find(std::string_view key) const;
  // Null if this is no object or has no such member.
  const Datum& operator[](std::string_view key) const;

  // Adds or replaces a member of this object.
  Datum& set(std::string_view key, Datum value) &;
  Datum&& set(std::string_view key, Datum value) &&;
  // Adds a member whose key the object does not have yet.
  Datum& add(std::string_view key, Datum value);
  void push(Datum item);

  bool operator==(const Datum& other) const;

 private:
  std::variant<std::monostate, bool, int64_t, double, std::string, List, Members> value_;
};
// NOLINTEND(google-explicit-constructor)

// As a person would write it: text without quotes, null as nothing, a list with commas.
std::string plain_text(const Datum& value);

// A total order: booleans, numbers, text (bytewise), lists, objects, then null.
int compare(const Datum& a, const Datum& b);

}  // namespace bimq
