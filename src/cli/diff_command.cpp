#include <array>

#include "cli/commands.hpp"
#include "cli/query_command.hpp"
#include "mcp/diff_tool.hpp"
#include "query/diff/diff.hpp"

namespace bimq::cli {

void run_diff(const std::string& before, const std::string& after, const std::vector<std::string>& settings,
              const CommonOptions& options) {
  run_primitive(diff::primitive(), std::array{before, after}, settings, options,
                [&](Workspace& workspace, const Arguments& arguments) {
                  return mcp::diff_models(workspace, {&before, 1}, {&after, 1}, arguments, Audience::kPerson);
                });
}

}  // namespace bimq::cli
