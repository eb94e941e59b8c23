// SQLite's own sums take text for zero, so that "n/a" would lower a mean unseen. These leave it out, and say so.
#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "query/grouping.hpp"
#include "query/sql/functions.hpp"

namespace bimq::sqlite {
namespace {

// SQLite keeps one for each group, and starts it as zero bytes.
struct Total {
  Sum real;
  int64_t whole;
  int64_t count;
  bool inexact;
};

struct Sample {
  double* numbers;
  size_t count;
  size_t room;
};

template <typename State>
State* state_of(sqlite3_context* call) {
  return static_cast<State*>(sqlite3_aggregate_context(call, sizeof(State)));
}

bool is_number(sqlite3_context* call, sqlite3_value* value) {
  const int type = sqlite3_value_numeric_type(value);
  if (type == SQLITE_TEXT || type == SQLITE_BLOB) {
    Context& context = *static_cast<Context*>(sqlite3_user_data(call));
    if (!std::exchange(context.summed_text, true)) {
      context.guard(call, [&] {
        context.note(fmt::format("Values that are not numbers, such as {}, were left out of sums, means and medians.",
                                 in_quotes(printable(utf8_prefix(text_of(value), 200)))));
      });
    }
  }
  return type == SQLITE_INTEGER || type == SQLITE_FLOAT;
}

// A sign of -1 takes a row out of a moving window.
template <int kSign>
void add(sqlite3_context* call, int /*count*/, sqlite3_value** operands) {
  auto* total = state_of<Total>(call);
  if (total == nullptr || !is_number(call, operands[0])) return;
  total->count += kSign;
  total->real.add(kSign * sqlite3_value_double(operands[0]));
  int64_t term = 0;
  total->inexact = total->inexact || sqlite3_value_type(operands[0]) != SQLITE_INTEGER ||
                   __builtin_mul_overflow(sqlite3_value_int64(operands[0]), kSign, &term) ||
                   __builtin_add_overflow(total->whole, term, &total->whole);
}

void give_sum(sqlite3_context* call) {
  const auto* total = state_of<Total>(call);
  if (total == nullptr || total->count == 0) return;
  give(call, total->inexact ? Value::of_real(total->real.value()) : Value::of_integer(total->whole));
}

void give_total(sqlite3_context* call) {
  if (const auto* total = state_of<Total>(call)) sqlite3_result_double(call, total->real.value());
}

void give_mean(sqlite3_context* call) {
  const auto* total = state_of<Total>(call);
  if (total == nullptr || total->count == 0) return;
  sqlite3_result_double(call, total->real.value() / static_cast<double>(total->count));
}

void collect(sqlite3_context* call, int /*count*/, sqlite3_value** operands) {
  auto* sample = state_of<Sample>(call);
  if (sample == nullptr || !is_number(call, operands[0])) return;
  if (sample->count == sample->room) {
    const size_t room = (2 * sample->room) + 16;
    void* grown = sqlite3_realloc64(sample->numbers, room * sizeof(double));
    if (grown == nullptr) {
      sqlite3_result_error_nomem(call);
      return;
    }
    sample->numbers = static_cast<double*>(grown);
    sample->room = room;
  }
  sample->numbers[sample->count++] = sqlite3_value_double(operands[0]);
}

void give_median(sqlite3_context* call) {
  const auto* sample = static_cast<Sample*>(sqlite3_aggregate_context(call, 0));
  if (sample == nullptr || sample->count == 0) return;
  double* middle = sample->numbers + (sample->count / 2);
  std::nth_element(sample->numbers, middle, sample->numbers + sample->count);
  const double lower = sample->count % 2 == 1 ? *middle : *std::max_element(sample->numbers, middle);
  sqlite3_result_double(call, std::midpoint(lower, *middle));
  sqlite3_free(sample->numbers);
}

}  // namespace

void define_aggregates(const Database& database, Context& context) {
  for (const auto& [name, finish] : {std::pair("sum", &give_sum), {"total", &give_total}, {"avg", &give_mean}}) {
    database.require(sqlite3_create_window_function(database.get(), name, 1, SQLITE_UTF8, &context, add<1>, finish,
                                                    finish, add<-1>, nullptr));
  }
  database.require(
      sqlite3_create_function(database.get(), "median", 1, SQLITE_UTF8, &context, nullptr, collect, give_median));
}

}  // namespace bimq::sqlite
