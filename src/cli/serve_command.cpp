#include "base/file.hpp"
#include "base/system.hpp"
#include "cli/commands.hpp"
#include "mcp/server.hpp"

namespace bimq::cli {

void serve(const ServeOptions& serving, const CommonOptions& options) {
  const std::string& model = serving.models.at(0);
  File::open(model);  // A wrong path is reported now, and not at the first call.
  Workspace workspace(read_policy(options.policy));
  mcp::serve_stdio(mcp::Tools(workspace, model));
}

}  // namespace bimq::cli
