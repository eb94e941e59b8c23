#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "mcp/audit_log.hpp"
#include "query/script/toolbox.hpp"
#include "workspace/workspace.hpp"

namespace bimq::mcp {

// The registry's primitives as MCP tools. Any thread may call.
class Tools {
 public:
  // Gives a primitive's reply. It is the client's own, so that what a client keeps between calls can take part.
  using Runner = std::function<Datum(const View&, const Primitive&, const Arguments&)>;

  explicit Tools(Workspace& workspace, AuditLog* log = nullptr, std::shared_ptr<const Toolbox> toolbox = nullptr);

  // Null if there is none.
  [[nodiscard]] const std::shared_ptr<const Toolbox>& toolbox() const { return toolbox_; }

  [[nodiscard]] const std::string& instructions() const { return instructions_; }
  [[nodiscard]] const Datum& list() const { return list_; }

  // A CallToolResult, or nothing if there is no such tool. A failure is a result with isError, and not an exception.
  [[nodiscard]] std::optional<Datum> call(std::string_view name, const Datum& arguments, const Runner& run) const;
  // For a name that is no tool's.
  [[nodiscard]] std::string describe_unknown(std::string_view name) const;

 private:
  [[nodiscard]] Datum answer(const Primitive& primitive, Datum arguments, const Runner& run) const;
  [[nodiscard]] std::vector<std::string> take_model(Datum& arguments, std::string_view key = "model") const;
  [[nodiscard]] bool record(std::string_view name, const Datum& arguments, const Datum& result) const;

  Workspace& workspace_;
  AuditLog* log_;
  std::shared_ptr<const Toolbox> toolbox_;
  std::optional<std::string> only_model_;
  std::string instructions_;
  Datum list_;
  std::map<std::string, const Primitive*, std::less<>> by_name_;  // Also those that the policy will refuse.
};

}  // namespace bimq::mcp
