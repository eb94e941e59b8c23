#include "engine/policy_file.hpp"

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/limits.hpp"
#include "policy/parse.hpp"
#include "query/registry.hpp"

namespace bimq {

std::shared_ptr<const Policy> read_policy(const std::string& path) {
  if (path.empty()) return nullptr;
  const std::shared_ptr<File> file = File::open(path);
  if (file->size() > limits::kPolicyBytes) {
    throw Error(ErrorKind::kInput, fmt::format("a policy has at most {} bytes", limits::kPolicyBytes), path);
  }
  std::vector<std::string> names = {"diff", "export", "models"};
  for (const Primitive& primitive : primitives()) names.emplace_back(primitive.name);
  return std::make_shared<Policy>(parse_policy(file->slice(0, file->size()), path, names));
}

}  // namespace bimq
