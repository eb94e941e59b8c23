#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <exception>
#include <span>
#include <string>
#include <vector>

#include "query/answer.hpp"
#include "query/sql/budget.hpp"
#include "query/sql/database.hpp"

namespace bimq::sqlite {

using Operands = std::span<sqlite3_value*>;

// What the tables and functions of one statement share.
class Context {
 public:
  Context(const View& seen, Budget& allowed, Answer& given) : view(seen), budget(allowed), answer(given) {}

  // An element's `id` in SQL, which must be unique or a join would count twice: where elements share an id, all
  // but the first go by their #ref. The text may be in `scratch`.
  std::string_view id_of(ElementId element, std::string& scratch) const;
  // By `id` or #ref; kNoElement if there is none.
  [[nodiscard]] ElementId element_named(std::string_view id) const;

  // A `line` cell of one of the element's rows. Where lines need a source, it is remembered for ref_of_line().
  Value line_of(ElementId element, Place place);
  // A statement in the file and sheet from which the element's rows gave that line. 0 unless there is just one such.
  [[nodiscard]] uint64_t ref_of_line(ElementId element, double line) const;

  // Once, however often it is met.
  void note(std::string text);
  // If id_of() gives any element its #ref.
  void note_repeated_ids();

  // An exception must not pass through SQLite. This keeps it for rethrow_failure(), and gives a status instead.
  template <typename Work>
  int guard(Work work) noexcept {
    try {
      work();
      return SQLITE_OK;
    } catch (...) {
      if (!failure_) failure_ = std::current_exception();
      return SQLITE_ERROR;
    }
  }
  template <typename Work>
  void guard(sqlite3_context* call, Work work) noexcept {
    if (guard(work) != SQLITE_OK) sqlite3_result_error(call, "", 0);
  }
  void rethrow_failure() const;

  const View& view;
  Budget& budget;
  Answer& answer;
  ElementId latest = kNoElement;  // Whose id was last handed to SQLite, and so is most likely to come back.
  bool gave_stored_text = false;  // As a `value` or from prop().
  bool summed_text = false;

 private:
  [[nodiscard]] bool repeats_id(ElementId element) const;

  std::exception_ptr failure_;
  boost::unordered_flat_map<std::pair<ElementId, double>, uint64_t> lines_given_;
};

// Booleans are 1 and 0, and lists and ranges JSON.
void give(sqlite3_context* call, const Value& value);

inline Value text_or_none(std::string_view text) { return text.empty() ? Value() : Value::of_text(text); }

}  // namespace bimq::sqlite
