#pragma once

#include <string>
#include <vector>

#include "base/datum.hpp"
#include "workspace/workspace.hpp"

namespace bimq::mcp {

// The registry's primitives as MCP tools. Any thread may call.
class Tools {
 public:
  Tools(Workspace& workspace, std::string model) : workspace_(workspace), model_(std::move(model)) {}

  [[nodiscard]] static std::string instructions();
  [[nodiscard]] static Datum list();
  [[nodiscard]] static bool has(std::string_view name);
  // A CallToolResult. What the caller can mend is a result with isError, and not an exception.
  [[nodiscard]] Datum call(std::string_view name, const Datum& arguments) const;

 private:
  Workspace& workspace_;
  std::string model_;
};

}  // namespace bimq::mcp
