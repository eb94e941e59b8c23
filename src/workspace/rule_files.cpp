// Which files of rules a server's client may name.
#include "base/text.hpp"
#include "policy/refusal.hpp"
#include "workspace/access.hpp"
#include "workspace/roots.hpp"

namespace bimq {

std::shared_ptr<File> Access::open_rules(const std::string& name) const {
  check_name(name);
  std::vector<std::string> folders;
  for (const Given& given : given_) {
    for (const std::string& path : given.paths) {
      const std::optional<std::string> folder = folder_at(path);
      if (folder) folders.push_back(std::filesystem::absolute(*folder).lexically_normal());
    }
  }
  const Roots served(folders);
  const Roots& roots = browsing_ ? *roots_ : served;
  bool inside = false;
  for (const std::filesystem::path& start : roots.folders()) {
    if (!fold_case(name).ends_with(".ids")) break;
    Roots::Lookup found = roots.find(start / name);
    if (found.file) {
      check_size(found.file->size());
      return std::move(found.file);
    }
    inside = inside || !found.forbidden;
  }
  if (inside) throw usage_error("there is no file of rules {}", in_quotes(name));
  throw Refusal(
      "allow_sources",
      "this server opens only .ids files within the folders that it serves; pass the XML itself as `rules`, or "
      "start the server on a folder that holds the file");
}

}  // namespace bimq
