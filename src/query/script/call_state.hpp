#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "query/class_filter.hpp"
#include "query/script/field_reader.hpp"
#include "query/script/limits.hpp"
#include "query/script/output.hpp"
#include "query/script/stack.hpp"

namespace bimq::lua {

// What belongs to one call. It alone refers to the View, so a Lua state that is kept between calls never does.
class CallState {
 public:
  // It is the state's for as long as it lives.
  CallState(lua_State* state, const View& seen, const ScriptLimits& limits);
  CallState(const CallState&) = delete;
  CallState& operator=(const CallState&) = delete;
  ~CallState();

  static CallState& of(lua_State* state);

  // Keeps a note once.
  void note(std::string text);
  void take_notes(const Answer& answer, std::string_view prefix);
  // The flaws of an element's values, once however often they are read.
  void add_flaws(Flaws flaws, Place place);
  [[nodiscard]] std::vector<std::string> notes() const;

  // A script sees an error as text. These find the error again behind the text with which the script ends.
  void remember(const Error& error);
  struct Raised {
    std::string message;
    ErrorKind kind;
    std::string rule;  // A Refusal's.
  };
  [[nodiscard]] const Raised* raised_as(std::string_view message) const;

  // As `cite` has it. Null if there is none, or the policy withholds it. Valid until the next call.
  const Statement* statement(uint64_t ref);
  // As the filter `type` has it.
  const ClassFilter& class_filter(std::string_view name);

  const View& view;
  Output output;
  FieldReader fields;
  int nested_closes = 0;
  bool met_raw_numbers = false;

 private:
  CallState*& slot_;
  std::vector<std::string> notes_;
  bool notes_left_out_ = false;
  std::map<Place, Flaws> flaws_;
  std::deque<Raised> raised_;
  std::map<uint64_t, Statement> statements_;
  size_t statement_bytes_ = 0;
  std::map<uint64_t, ClassFilter> class_filters_;  // By Term.
};

// With those on its flaws.
std::vector<std::string> notes_of(const View& view, const Answer& answer);

}  // namespace bimq::lua
