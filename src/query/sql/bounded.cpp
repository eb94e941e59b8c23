// SQLite looks at the clock between instructions, and one call of any of these is one instruction.
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>
#include <new>
#include <optional>

#include "base/ascii.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "query/sql/functions.hpp"

namespace bimq::sqlite {
namespace {

size_t product_of_lengths(Operands operands) {
  return static_cast<size_t>(sqlite3_value_bytes(operands[0])) * sqlite3_value_bytes(operands[1]);
}

// Each conversion may pad to the largest number in the format, or to the largest operand if the format has a star.
size_t printf_steps(Operands operands) {
  if (operands.empty()) return 0;
  constexpr double kHuge = 1e12;
  const std::string_view format = text_of(operands[0]);
  double widest = 1;
  double number = 0;
  bool in_conversion = false;
  for (const char c : format) {
    in_conversion = c == '%' || (in_conversion && (!is_letter(c) || c == 'l'));
    number = in_conversion && is_digit(c) ? std::min(kHuge, (10 * number) + (c - '0')) : 0;
    widest = std::max(widest, number);
  }
  if (format.find('*') != std::string_view::npos) {
    for (sqlite3_value* operand : operands) widest = std::max(widest, std::abs(sqlite3_value_double(operand)));
  }
  return static_cast<size_t>(std::min(widest, kHuge)) * std::ranges::count(format, '%');
}

// Replacing a function hides SQLite's own, so it is called in a second database.
class Originals {
 public:
  void call(const char* name, sqlite3_context* call, Operands operands) {
    if (!database_) database_.emplace();
    Prepared& prepared = statements_[{name, operands.size()}];
    if (!prepared) {
      prepared =
          database_->prepare(fmt::format("SELECT {}({})", name, join(std::vector<std::string>(operands.size(), "?"))));
    }
    sqlite3_reset(prepared.get());
    int position = 0;
    for (sqlite3_value* operand : operands) database_->require(sqlite3_bind_value(prepared.get(), ++position, operand));
    database_->require(sqlite3_step(prepared.get()));
    sqlite3_result_value(call, sqlite3_column_value(prepared.get(), 0));
  }

 private:
  std::optional<Database> database_;
  std::map<std::pair<std::string_view, size_t>, Prepared> statements_;
};

// The matcher recurses at each wildcard, so a long pattern would use up the stack.
void spend_on_pattern(Budget& budget, std::string_view function, std::string_view pattern, std::string_view text) {
  constexpr size_t kLongestPattern = 2000;
  budget.spend_at_once(function, pattern.size() > kLongestPattern ? SIZE_MAX : pattern.size() * text.size());
}

// As fold_case(), but one letter stays one: it makes "ss" of "ß", which `_` would not match.
std::string fold_letter_by_letter(std::string_view text) {
  const auto fold = [](utf8proc_int32_t letter, void*) { return utf8proc_tolower(utf8proc_toupper(letter)); };
  utf8proc_uint8_t* mapped = nullptr;
  const auto length = utf8proc_map_custom(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                                          &mapped, UTF8PROC_COMPOSE, fold, nullptr);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  if (length == UTF8PROC_ERROR_NOMEM) throw std::bad_alloc();
  return length < 0 ? std::string(text) : std::string(mapped, mapped + length);
}

// Unlike SQLite's, this ignores letter case in every script: many models are not in English.
void like(Budget& budget, sqlite3_context* call, Operands operands) {
  if (std::ranges::any_of(operands, is_null)) return;
  Digits room;
  const std::string_view pattern = text_of(operands[0]);
  const std::string_view text = text_of(operands[1], room);
  spend_on_pattern(budget, "LIKE", pattern, text);
  const std::string_view escape = operands.size() > 2 ? text_of(operands[2]) : std::string_view("\0", 1);
  if (escape.size() != 1) throw usage_error("ESCAPE takes one ASCII character, not {}", in_quotes(escape));
  const auto matches = [&](std::string_view a, std::string_view b) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): both end in a zero byte.
    return sqlite3_strlike(a.data(), b.data(), static_cast<unsigned char>(escape[0])) == 0;
  };
  const auto fold = pattern.find('_') != std::string_view::npos ? fold_letter_by_letter : fold_case;
  const bool found =
      matches(pattern, text) || (!std::ranges::all_of(pattern, is_ascii) && matches(fold(pattern), fold(text)));
  sqlite3_result_int(call, found ? 1 : 0);
}

void glob(Budget& budget, sqlite3_context* call, Operands operands) {
  if (std::ranges::any_of(operands, is_null)) return;
  Digits room;
  const std::string_view pattern = text_of(operands[0]);
  const std::string_view text = text_of(operands[1], room);
  spend_on_pattern(budget, "GLOB", pattern, text);
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): both end in a zero byte.
  sqlite3_result_int(call, sqlite3_strglob(pattern.data(), text.data()) == 0 ? 1 : 0);
}

}  // namespace

void define_bounded(const Database& database, Context& context) {
  Budget& budget = context.budget;
  for (const int count : {2, 3}) define(database, context, "like", count, std::bind_front(like, std::ref(budget)));
  define(database, context, "glob", 2, std::bind_front(glob, std::ref(budget)));

  const auto originals = std::make_shared<Originals>();
  const auto bound = [&](const char* name, int count, size_t (*steps)(Operands)) {
    define(database, context, name, count, [=, &budget](sqlite3_context* call, Operands operands) {
      budget.spend_at_once(name, steps(operands));
      originals->call(name, call, operands);
    });
  };
  for (const char* name : {"instr", "trim", "ltrim", "rtrim"}) bound(name, 2, product_of_lengths);
  bound("replace", 3, product_of_lengths);
  for (const char* name : {"printf", "format"}) bound(name, -1, printf_steps);
}

}  // namespace bimq::sqlite
