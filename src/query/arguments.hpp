#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/datum.hpp"

namespace bimq {

struct Parameter {
  enum class Kind : uint8_t { kText, kCount, kNumber, kFlag, kList };

  std::string_view name;
  Kind kind = Kind::kText;
  std::string_view description;
  bool required = false;
  std::string_view choices;  // With spaces between them, if the text is one of a few.
  std::string_view unit;     // Of a number, which may then be given in any unit of that kind.
  bool shared = false;       // Many primitives have it, so a short list of tools describes it once.
};

// A call's arguments, checked against the primitive's parameters. Each may come as text, as on a command line.
class Arguments {
 public:
  // Throws a usage error that says how to mend the call. Null counts as not given.
  Arguments(std::span<const Parameter> parameters, const Datum& given);

  [[nodiscard]] const Datum& values() const { return values_; }
  [[nodiscard]] bool has(std::string_view name) const { return values_.find(name) != nullptr; }
  // Empty if not given.
  [[nodiscard]] std::string_view text(std::string_view name) const { return values_[name].text(); }
  [[nodiscard]] std::vector<std::string> list(std::string_view name) const;
  [[nodiscard]] std::optional<double> number(std::string_view name) const { return values_[name].number(); }
  [[nodiscard]] size_t count(std::string_view name, size_t otherwise) const;
  [[nodiscard]] bool flag(std::string_view name, bool otherwise) const;

 private:
  Datum values_ = Datum::object();
};

// true, yes and 1, or their opposites, in any letter case.
std::optional<bool> parse_flag(std::string_view text);

// Splits at commas, except those within double quotes.
std::vector<std::string> split_list(std::string_view text);

}  // namespace bimq
