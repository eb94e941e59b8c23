#pragma once

#include <memory>
#include <string_view>

#include "query/answer.hpp"
#include "query/script/limits.hpp"
#include "query/script/toolbox.hpp"

namespace bimq {

// A sandboxed Lua state, whose globals last from one script to the next. For one thread at a time.
class Interpreter {
 public:
  explicit Interpreter(const ScriptLimits& limits = {}, ScriptLibrary library = {});
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;
  ~Interpreter();

  // Every script of one interpreter must be given the same view: the globals may hold its elements.
  Answer run(const View& view, std::string_view code);
  Answer run_tool(const View& view, std::string_view name, const Datum& arguments);

  [[nodiscard]] bool ran_out_of_memory() const;
  // What the globals take, once the garbage is collected.
  size_t settle();

 private:
  struct State;

  Answer run(const View& view, std::string_view code, const Datum& argument);

  std::unique_ptr<State> state_;
};

}  // namespace bimq
