#include "agent/mentions.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/ascii.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace bimq::agent {
namespace {

using Kind = Mention::Kind;
using Readings = std::vector<Mention::Reading>;

// "One" is more often a pronoun.
constexpr auto kNumberWords = std::to_array<std::string_view>(
    {"two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen", "fourteen",
     "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"});

bool is_id_character(char c) { return is_word(c) || c == '$'; }

std::string_view run_of(std::string_view text, bool (*belongs)(char)) {
  return text.substr(0, static_cast<size_t>(std::ranges::find_if_not(text, belongs) - text.begin()));
}

// The length of the id that starts the text, or 0. IfcBuildingElementPart has a GlobalId's 22 characters too.
size_t id_length(std::string_view text) {
  static const RE2 kUuid("^([[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}(?:-[[:xdigit:]]{8})?)");
  const std::string_view word = run_of(text, is_id_character);
  if (re2::StringPiece uuid; word.size() == 8 && RE2::PartialMatch(text, kUuid, &uuid)) return uuid.size();
  const auto letters = static_cast<size_t>(std::ranges::count_if(word, is_letter));
  const bool mixed = std::ranges::any_of(word, [](char c) { return is_digit(c) || c == '$'; });
  if (word.size() == 22 || word.size() == 32) return mixed && (letters > 0 || word[0] == '0') ? word.size() : 0;
  return word.size() >= 12 && is_digit(word[0]) && letters >= word.size() / 2 ? word.size() : 0;
}

// `groups` stands between thousands, and `point` before the decimals.
void add_reading(std::string_view digits, char groups, char point, Readings& readings) {
  const std::string_view whole = digits.substr(0, digits.find(point));
  const std::string_view decimals = digits.substr(std::min(whole.size() + 1, digits.size()));
  if (!std::ranges::all_of(decimals, is_digit)) return;
  const bool grouped = whole.find(groups) != std::string_view::npos;
  std::string plain;
  for (size_t at = 0; at < whole.size(); ++at) {
    const bool separator = grouped && (whole.size() - at) % 4 == 0;
    if (separator ? whole[at] != groups || whole[0] == '0' : !is_digit(whole[at])) return;
    if (!separator) plain += whole[at];
  }
  const std::optional<double> value = parse_real(fmt::format("{}.{}0", plain, decimals));
  if (value) readings.push_back({*value, std::pow(10.0, -static_cast<double>(decimals.size()))});
}

Readings readings_of(std::string_view digits) {
  Readings readings;
  add_reading(digits, ',', '.', readings);
  if (digits.find_first_of(",.") != std::string_view::npos) add_reading(digits, '.', ',', readings);
  return readings;
}

// "1 250,5", with a space of any width or an apostrophe. That may be two numbers as well, so both get the reading.
void join_groups(std::string_view line, std::vector<Mention>& mentions) {
  static const RE2 kGrouped(R"((\d{1,3}(?:[ '\x{A0}\x{2009}\x{202F}\x{2019}]\d{3})+(?:[.,]\d+)?)\b)");
  re2::StringPiece rest(line);
  for (re2::StringPiece whole; RE2::FindAndConsume(&rest, kGrouped, &whole);) {
    std::string digits;
    std::ranges::copy_if(whole, std::back_inserter(digits), [](char c) { return is_digit(c) || c == '.' || c == ','; });
    const auto start_of = [](const Mention& mention) { return mention.text.data(); };
    const auto first = std::ranges::lower_bound(mentions, whole.data(), {}, start_of);
    const auto last = std::ranges::lower_bound(mentions, whole.data() + whole.size(), {}, start_of);
    for (Mention& mention : std::span(first, last)) {
      std::ranges::copy(readings_of(digits), std::back_inserter(mention.readings));
      mention.unit = std::prev(last)->unit;
    }
  }
}

// "doors" of " fire doors" or " of the doors", less its s.
std::string_view plural_at_start(std::string_view text) {
  static const RE2 kPlural(R"(^ (?:of (?:the )?)?(?:[a-zA-Z-]+ )??([a-zA-Z]{3,})s\b)");
  re2::StringPiece noun;
  return RE2::PartialMatch(text, kPlural, &noun) ? std::string_view(noun.data(), noun.size()) : std::string_view();
}

// Reads the words around a number.
void qualify(std::string_view before, std::string_view after, Mention& mention) {
  static const RE2 kLine(R"((?i)(?:\.[a-z]{3,7}:|\blines?[ :]+)$)");
  static const RE2 kHedge(R"((?i)(?:~|\x{2248}|\b(?:about|around|approx\w*\.?|roughly|nearly|almost|ca\.))[ *]*$)");
  static const RE2 kName(R"((?:\w[-:/]|\w [A-Z]\w* |(?i:level|floor|storey|room|type) )$)");  // "Level 3 doors"
  static const RE2 kMultiple(R"(^(?:k\b| (thousand)\b|( million\b)))");
  constexpr size_t kNear = 24;
  before = before.substr(before.size() - std::min(before.size(), kNear));
  after = after.substr(0, 2 * kNear);
  if (!before.empty() && RE2::PartialMatch(before, kLine)) mention.kind = Kind::kLine;
  mention.hedged = !before.empty() && RE2::PartialMatch(before, kHedge);
  if (after.empty()) return;
  re2::StringPiece rest(after);
  if (std::string million; RE2::Consume(&rest, kMultiple, nullptr, &million)) {
    const double multiple = million.empty() ? 1e3 : 1e6;
    for (Mention::Reading& reading : mention.readings) reading = {reading.value * multiple, reading.step * multiple};
    mention.hedged = true;
  }
  while (rest.starts_with("*")) rest.remove_prefix(1);
  mention.unit = unit_at_start(trim({rest.data(), rest.size()}));
  const bool whole = mention.readings.front().step == 1;
  if (mention.kind != Kind::kNumber || !whole || mention.unit) return;
  mention.noun = plural_at_start({rest.data(), rest.size()});
  if (!mention.noun.empty() && !RE2::PartialMatch(before, kName)) mention.kind = Kind::kCount;
}

// Gives where it ends.
size_t take_number(std::string_view line, size_t start, std::vector<Mention>& mentions) {
  static const RE2 kExponent(R"(^([eE][-+]?\d{1,2})\b)");
  const auto digit_at = [&](size_t at) { return at < line.size() && is_digit(line[at]); };
  size_t end = start;
  while (digit_at(end) || (digit_at(end + 1) && (line[end] == '.' || line[end] == ','))) ++end;
  Readings readings = readings_of(line.substr(start, end - start));
  if (readings.empty()) {  // A list, a date or a code: 1,2,3 or 21.22.10.
    for (size_t at = start; at < end; at += mentions.back().text.size() + 1) {
      const std::string_view piece = run_of(line.substr(at), is_digit);
      mentions.push_back({.kind = Kind::kLabel, .text = piece, .readings = readings_of(piece)});
    }
    return end;
  }
  if (std::string power;
      end < line.size() && to_lower(line[end]) == 'e' && RE2::PartialMatch(line.substr(end), kExponent, &power)) {
    const double factor = parse_real("1" + power).value_or(1);
    for (Mention::Reading& reading : readings) reading = {reading.value * factor, reading.step * factor};
    end += power.size();
  }
  mentions.push_back({.text = line.substr(start, end - start), .readings = std::move(readings)});
  qualify(line.substr(0, start), line.substr(end), mentions.back());
  // 900x2100
  return end < line.size() && to_lower(line[end]) == 'x' && digit_at(end + 1) ? end + 1 : end;
}

void take_word(std::string_view word, std::string_view after, std::vector<Mention>& mentions) {
  static const RE2 kPowerOfUnit("(?:[mcdk]?m|ft|in|yd)[23]K?");
  const auto* const spelt =
      std::ranges::find_if(kNumberWords, [&](std::string_view one) { return equals_ignoring_case(one, word); });
  if (spelt != kNumberWords.end()) {
    mentions.push_back({Kind::kCount, word, {{.value = static_cast<double>(spelt - kNumberWords.begin() + 2)}}});
    mentions.back().noun = plural_at_start(after);
  }
  if (std::ranges::none_of(word, is_digit) || RE2::FullMatch(word, kPowerOfUnit)) return;
  for (size_t at = 0; at < word.size(); ++at) {
    const std::string_view digits = run_of(word.substr(at), is_digit);
    if (!digits.empty()) mentions.push_back({.kind = Kind::kLabel, .text = word, .readings = readings_of(digits)});
    at += digits.size();
  }
}

}  // namespace

std::optional<UserUnit> unit_at_start(std::string_view text) {
  static const RE2 kSpelt(
      R"((?i)^(?:(square |sq\.? ?)|(cubic |cu\.? ?))?(?:(m)illi|(c)enti|(k)ilo)?)"
      R"((?:(m)et(?:re|er)s?|(f)(?:ee|oo)(t)|(in)ch(?:es)?|(l)it(?:re|er)s?|(g)rams?|(t)on(?:ne)?s?|(deg)rees?|(m|ft))\b)");
  static const RE2 kSymbol(R"(^((?:\x{B0}|\pL+)[CF23\x{B2}\x{B3}]?(?:/[sh]\b)?))");
  if (text.starts_with('%') || text.starts_with("percent") || text.starts_with("per cent")) return UserUnit{"%", 0.01};
  if (text.starts_with('"')) return find_unit("in");
  if (text.starts_with("in ")) return std::nullopt;  // "3 in total"
  if (std::string symbol; RE2::PartialMatch(text, kSymbol, &symbol)) {
    if (const std::optional<UserUnit> unit = find_unit(symbol)) return unit;
  }
  std::array<re2::StringPiece, 15> groups;
  if (!kSpelt.Match(text, 0, text.size(), RE2::ANCHOR_START, groups.data(), groups.size())) return std::nullopt;
  std::string symbol;
  for (const re2::StringPiece& group : std::span(groups).subspan(3)) symbol.append(group.begin(), group.end());
  if (!groups[1].empty()) symbol += '2';
  if (!groups[2].empty()) symbol += '3';
  return find_unit(fold_case(symbol));
}

std::vector<Mention> find_mentions(std::string_view line) {
  std::vector<Mention> mentions;
  bool may_have_groups = false;
  for (size_t at = 0; at < line.size();) {
    const std::string_view rest = line.substr(at);
    const std::string_view word = run_of(rest.substr(rest[0] == '#' ? 1 : 0), is_word);
    if (rest[0] == '#' && !word.empty() && std::ranges::all_of(word, is_digit)) {
      mentions.push_back({Kind::kRef, rest.substr(0, word.size() + 1), readings_of(word)});
      at += word.size() + 1;
    } else if (!is_word(rest[0])) {
      ++at;
    } else if (const size_t length = id_length(rest); length > 0) {
      mentions.push_back({.kind = Kind::kId, .text = rest.substr(0, length)});
      at += length;
    } else if (is_digit(rest[0])) {
      may_have_groups |= !mentions.empty() && run_of(rest, is_digit).size() == 3;
      at = take_number(line, at, mentions);
    } else {
      take_word(word, rest.substr(word.size()), mentions);
      at += word.size();
    }
  }
  if (may_have_groups) join_groups(line, mentions);
  return mentions;
}

}  // namespace bimq::agent
