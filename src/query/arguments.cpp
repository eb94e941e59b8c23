#include "query/arguments.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/numbers.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

namespace bimq {
namespace {

using Kind = Parameter::Kind;

[[noreturn]] void reject(const Parameter& parameter, std::string_view expected, const Datum& given) {
  throw usage_error("{} must be {}, not {}", parameter.name, expected,
                    in_quotes(given.string() != nullptr ? *given.string() : to_json(given)));
}

Datum as_text(const Parameter& parameter, const Datum& given) {
  if (given.members() != nullptr) reject(parameter, "text", given);
  std::string text = plain_text(given);
  if (!is_utf8(text)) reject(parameter, "UTF-8 text", given);
  if (parameter.choices.empty()) return text;
  const std::vector<std::string_view> choices = split(parameter.choices, ' ');
  if (std::ranges::count(choices, fold_case(text)) > 0) return fold_case(text);
  fail_unknown(parameter.name, text, std::vector<std::string>(choices.begin(), choices.end()));
}

Datum as_list(const Parameter& parameter, const Datum& given) {
  constexpr size_t kMostNames = 1000;  // Each field is a column, and is compared with the others.
  Datum list = Datum::list();
  if (given.items() == nullptr) {
    list = split_list(as_text(parameter, given).text());
  } else {
    for (const Datum& item : *given.items()) list.push(as_text(parameter, item));
  }
  if (list.items()->size() > kMostNames && !parameter.name.ends_with("ids")) {
    throw usage_error("{} takes at most {} names", parameter.name, kMostNames);
  }
  return list;
}

Datum convert(const Parameter& parameter, const Datum& given) {
  const std::string text = plain_text(given);
  switch (parameter.kind) {
    case Kind::kText: return as_text(parameter, given);
    case Kind::kList: return as_list(parameter, given);
    case Kind::kFlag:
      if (const std::optional<bool> flag = parse_flag(text)) return *flag;
      reject(parameter, "true or false", given);
    case Kind::kCount:
      if (const std::optional<int64_t> count = parse_integer(trim(text)); count && *count >= 0) return *count;
      reject(parameter, "a whole number, 0 or more", given);
    case Kind::kNumber: break;
  }
  const std::optional<Quantity> quantity = parse_quantity(text);
  if (quantity && (quantity->unit.empty() || quantity->unit == parameter.unit)) return quantity->value;
  reject(parameter, fmt::format("a number such as 7.5{}{}", parameter.unit.empty() ? "" : ", in ", parameter.unit),
         given);
}

}  // namespace

Arguments::Arguments(std::span<const Parameter> parameters, const Datum& given) {
  if (!given.is_null() && given.members() == nullptr) throw usage_error("the arguments must be an object");
  for (const auto& [name, value] : given.is_null() ? Datum::Members() : *given.members()) {
    const auto parameter = std::ranges::find(parameters, name, &Parameter::name);
    if (parameter == parameters.end()) {
      std::vector<std::string> known;
      for (const Parameter& other : parameters) known.emplace_back(other.name);
      fail_unknown("parameter", name, known);
    }
    if (has(name)) throw usage_error("{} is given twice", name);
    // An empty filter, as from an unset shell variable, must not select everything.
    if (!value.is_null() && trim(plain_text(value)).empty())
      throw usage_error("{} is empty; leave it out instead", name);
    if (!value.is_null()) values_.set(name, convert(*parameter, value));
  }
  for (const Parameter& parameter : parameters) {
    if (parameter.required && plain_text(values_[parameter.name]).empty()) {
      throw usage_error("{} is required: {}", parameter.name, parameter.description);
    }
  }
}

std::vector<std::string> Arguments::list(std::string_view name) const {
  std::vector<std::string> texts;
  if (const Datum::List* items = values_[name].items()) {
    for (const Datum& item : *items) texts.emplace_back(item.text());
  }
  return texts;
}

size_t Arguments::count(std::string_view name, size_t otherwise) const {
  const int64_t* given = values_[name].integer();
  return given != nullptr ? static_cast<size_t>(*given) : otherwise;
}

bool Arguments::flag(std::string_view name, bool otherwise) const {
  const bool* given = values_[name].boolean();
  return given != nullptr ? *given : otherwise;
}

std::optional<bool> parse_flag(std::string_view text) {
  const std::string word = fold_case(trim(text));
  if (word == "true" || word == "yes" || word == "1") return true;
  if (word == "false" || word == "no" || word == "0") return false;
  return std::nullopt;
}

std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> pieces;
  while (!(text = trim(text)).empty()) {
    const size_t closing = text.starts_with('"') ? text.find('"', 1) : 0;
    const size_t end = std::min(text.find(',', closing == std::string_view::npos ? 0 : closing), text.size());
    std::string_view piece = trim(text.substr(0, end));
    if (closing > 0 && closing == piece.size() - 1) piece = piece.substr(1, piece.size() - 2);
    if (!piece.empty()) pieces.emplace_back(piece);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

}  // namespace bimq
