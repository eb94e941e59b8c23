#include "workspace/roots.hpp"

namespace bimq {

namespace fs = std::filesystem;

Roots::Roots(const std::vector<std::string>& folders) {
  for (const std::string& folder : folders) {
    std::error_code unreachable;
    const fs::path real = fs::weakly_canonical(folder, unreachable);
    if (unreachable) continue;
    spelled_.push_back(fs::path(folder).lexically_normal());
    real_.push_back(real);
  }
}

fs::path Roots::inside(const fs::path& absolute) const {
  const fs::path normal = absolute.lexically_normal();
  for (size_t at = 0; at < real_.size(); ++at) {
    for (const fs::path* root : {&real_[at], &spelled_[at]}) {
      const fs::path rest = normal.lexically_relative(*root);
      if (!rest.empty() && *rest.begin() != "..") return real_[at] / rest;
    }
  }
  return {};
}

Roots::Lookup Roots::find(const fs::path& absolute) const {
  constexpr int kMostLinks = 40;
  // The system would read the path only as far as a zero byte, and so take "..\0" for "..".
  if (absolute.native().find('\0') != std::string::npos) return {.forbidden = true};
  fs::path path = absolute;
  for (int links = 0; links <= kMostLinks; ++links) {
    path = inside(path);
    if (path.empty()) return {.forbidden = true};
    Reached reached = reach(path, absolute.filename());
    if (reached.kind != Reached::Kind::kLink) {
      return {.forbidden = reached.kind == Reached::Kind::kSpecial, .file = std::move(reached.file), .real_path = path};
    }
    path = reached.redirected;
  }
  return {};
}

}  // namespace bimq
