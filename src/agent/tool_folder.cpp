#include "agent/tool_folder.hpp"

#include <filesystem>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/limits.hpp"

namespace bimq::agent {

std::shared_ptr<const Toolbox> read_toolbox(const std::string& folder) {
  if (folder.empty()) return nullptr;
  std::error_code failure;
  const std::filesystem::directory_iterator entries(folder, failure);
  if (failure) throw Error(ErrorKind::kInput, "cannot read this folder of tools: " + failure.message(), folder);
  std::vector<LuaTool> tools;
  for (const std::filesystem::directory_entry& entry : entries) {
    const std::filesystem::path& path = entry.path();
    if (path.extension() != ".lua" || path.filename().native().starts_with('.')) continue;
    tools.push_back({.name = path.stem(), .code = read_text(path, limits::kRequestBytes)});
  }
  return std::make_shared<Toolbox>(std::move(tools));
}

}  // namespace bimq::agent
