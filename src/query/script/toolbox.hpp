#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "query/registry.hpp"

namespace bimq {

// A Lua file that returns a function of one table. Its opening comment describes it, and declares its parameters:
//   -- Doors that are narrower than a limit.
//   -- @param min_width number In metres
//   -- @param storey? text Only this storey
struct LuaTool {
  std::string name;
  std::string code;
};

// Lua tools as primitives. A policy allows them where it allows `run`.
class Toolbox {
 public:
  // Throws an input error for a bad name, comment or syntax. Runs nothing.
  explicit Toolbox(std::vector<LuaTool> tools);
  Toolbox(const Toolbox&) = delete;
  Toolbox& operator=(const Toolbox&) = delete;

  // Both by name.
  [[nodiscard]] std::span<const LuaTool> tools() const { return tools_; }
  [[nodiscard]] std::span<const Primitive> primitives() const { return primitives_; }

 private:
  std::vector<LuaTool> tools_;
  std::vector<std::string> descriptions_;
  std::vector<Primitive> primitives_;  // They point into the other two.
};

// What a script can call, besides Lua's own functions and those for elements and SQL.
struct ScriptLibrary {
  std::shared_ptr<const Toolbox> toolbox;  // As tools.NAME; may be null.
  bool primitives = true;                  // As bim.NAME.
};

}  // namespace bimq
