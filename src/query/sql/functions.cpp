#include "query/sql/functions.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/sorted.hpp"
#include "query/pattern.hpp"

namespace bimq::sqlite {
namespace {

constexpr int kPure = SQLITE_UTF8 | SQLITE_DETERMINISTIC;

struct Defined {
  Context& context;
  FunctionBody body;
};

void call_defined(sqlite3_context* call, int count, sqlite3_value** operands) {
  const auto& defined = *static_cast<Defined*>(sqlite3_user_data(call));
  defined.context.guard(call, [&] { defined.body(call, Operands(operands, count)); });
}

void regexp(Budget& budget, sqlite3_context* call, Operands operands) {
  if (std::ranges::any_of(operands, is_null)) return;
  const std::string_view expression = text_of(operands[0]);
  Digits room;
  const std::string_view text = text_of(operands[1], room);
  // SQLite keeps this for as long as the operand stays the same.
  const auto* kept = static_cast<const Pattern*>(sqlite3_get_auxdata(call, 0));
  std::unique_ptr<Pattern> fresh = kept == nullptr ? std::make_unique<Pattern>(expression) : nullptr;
  if (fresh) budget.check();
  // At worst each byte of the text visits each state, and a counted repeat makes up to a thousand of one.
  const size_t repeats = expression.find('{') != std::string_view::npos ? 1000 : 1;
  budget.spend_at_once("REGEXP", expression.size() * repeats * text.size());
  sqlite3_result_int(call, (fresh ? *fresh : *kept).found_in(text) ? 1 : 0);
  if (fresh) sqlite3_set_auxdata(call, 0, fresh.release(), [](void* old) { delete static_cast<Pattern*>(old); });
}

// As SQLite's: a blob's bytes, or a text's characters up to the first zero.
void length(sqlite3_context* call, Operands operands) {
  if (is_null(operands[0])) return;
  if (sqlite3_value_type(operands[0]) == SQLITE_BLOB) {
    sqlite3_result_int(call, sqlite3_value_bytes(operands[0]));
    return;
  }
  Digits room;
  const std::string_view text = text_of(operands[0], room);
  const auto starts_character = [](char c) { return (static_cast<unsigned char>(c) & 0xC0) != 0x80; };
  sqlite3_result_int64(call, std::ranges::count_if(text.substr(0, text.find('\0')), starts_character));
}

void number(sqlite3_context* call, Operands operands) {
  const int type = sqlite3_value_numeric_type(operands[0]);
  if (type == SQLITE_INTEGER || type == SQLITE_FLOAT) sqlite3_result_value(call, operands[0]);
}

}  // namespace

void define(const Database& database, Context& context, const char* name, int count, FunctionBody body) {
  database.require(sqlite3_create_function_v2(database.get(), name, count, kPure,
                                              new Defined{.context = context, .body = std::move(body)}, call_defined,
                                              nullptr, nullptr, [](void* old) { delete static_cast<Defined*>(old); }));
}

void call_is_a(sqlite3_context* call, int /*count*/, sqlite3_value** operands) {
  Classes& classes = *static_cast<Classes*>(sqlite3_user_data(call));
  if (is_null(operands[0]) || is_null(operands[1])) return;
  classes.context().guard(
      call, [&] { sqlite3_result_int(call, classes.is_a(text_of(operands[0]), text_of(operands[1])) ? 1 : 0); });
}

void define_scalars(const Database& database, Context& context, Classes& classes) {
  database.require(sqlite3_create_function(database.get(), "is_a", 2, kPure, &classes, call_is_a, nullptr, nullptr));
  define(database, context, "regexp", 2, std::bind_front(regexp, std::ref(context.budget)));
  define(database, context, "length", 1, length);
  define(database, context, "number", 1, number);
}

Value all_as_one(std::span<const Found> values, std::string& scratch) {
  std::vector<std::string> texts;
  for (const Found& found : values) texts.emplace_back(found.value.text());
  sort_unique(texts);
  return texts.size() == 1 ? values[0].value : Value::of_text(scratch = to_json(texts));
}

}  // namespace bimq::sqlite
