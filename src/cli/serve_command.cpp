#include "base/file.hpp"
#include "base/system.hpp"
#include "cli/commands.hpp"
#include "mcp/server.hpp"

namespace bimq::cli {

void serve(const std::string& model) {
  File::open(model);  // A wrong path is reported now, and not at the first call.
  Workspace workspace;
  mcp::serve_stdio(mcp::Tools(workspace, model));
}

}  // namespace bimq::cli
