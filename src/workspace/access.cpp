#include "workspace/access.hpp"

#include <algorithm>
#include <map>

#include "base/activity.hpp"
#include "base/text.hpp"
#include "policy/policy.hpp"
#include "policy/refusal.hpp"
#include "sources/open.hpp"
#include "workspace/roots.hpp"

namespace bimq {
namespace {

namespace fs = std::filesystem;

constexpr size_t kNameBytes = 4096;
constexpr size_t kListedEntries = 200'000;

[[noreturn]] void refuse(const std::string& message) { throw Refusal("allow_sources", message); }

[[noreturn]] void refuse_place() { refuse("only regular files within the allowed folders may be opened"); }

Access::Opened opened(Roots::Lookup found) {
  std::string key = fmt::format("{}/{}", found.real_path, found.file->name());
  return {.file = std::move(found.file), .key = std::move(key)};
}

fs::path in_full(const std::string& path) { return (fs::current_path() / path).lexically_normal(); }

}  // namespace

Access Access::for_command(const Policy* policy) {
  Access access;
  if (policy == nullptr) return access;
  if (policy->roots) access.roots_ = std::make_shared<Roots>(*policy->roots);
  access.max_bytes_ = policy->max_bytes;
  return access;
}

Access Access::for_server(const Policy* policy, const std::vector<std::string>& models) {
  Access access = for_command(policy);
  for (const std::string& path : models) {
    access.check_size(access.open_path(path).file->size());
    if (std::ranges::count(access.given_, path, &Given::path) > 0) continue;
    const fs::path name = fs::path(path).filename();
    const bool shared = std::ranges::any_of(
        models, [&](const std::string& other) { return other != path && fs::path(other).filename() == name; });
    access.given_.push_back({.name = shared ? path : name.string(), .path = path});
  }
  access.browsing_ = models.empty();
  if (access.browsing_ && !access.roots_) {
    const fs::path here = fs::current_path();
    if (here == here.root_path()) {
      throw usage_error(
          "will not serve every model under /; name the models, give a policy with allow_sources, or start in their "
          "folder");
    }
    access.roots_ = std::make_shared<Roots>(std::vector{here.string()});
  }
  return access;
}

Access::Opened Access::open(const std::string& name) const {
  if (name.size() > kNameBytes) throw usage_error("a model's path has at most {} bytes", kNameBytes);
  Opened model = [&] {
    if (browsing_) return open_found(name);
    return given_.empty() ? open_path(name) : open_given(name);
  }();
  check_size(model.file->size());
  return model;
}

void Access::check_size(uint64_t bytes) const {
  if (max_bytes_ && bytes > *max_bytes_) {
    refuse(fmt::format("the policy allows only models of at most {} bytes, unpacked", *max_bytes_));
  }
}

Access::Opened Access::open_path(const std::string& path) const {
  if (!roots_) return {.file = File::open(path), .key = path};
  Roots::Lookup found = roots_->find(fs::current_path() / path);
  if (found.forbidden) refuse_place();
  if (!found.file) throw Error(ErrorKind::kInput, "cannot open: there is no such file, or it may not be read", path);
  return opened(std::move(found));
}

Access::Opened Access::open_given(const std::string& name) const {
  auto given = std::ranges::find(given_, name, &Given::name);
  if (given == given_.end()) {
    given = std::ranges::find(given_, in_full(name), [](const Given& one) { return in_full(one.path); });
  }
  if (given != given_.end()) return open_path(given->path);
  std::vector<std::string> names;
  for (const Given& one : given_) names.push_back(one.name);
  refuse("this server opens only: " + join_some(names, 20));
}

Access::Opened Access::open_found(const std::string& name) const {
  // By name alone: even why a file is no model would tell something of it.
  if (!has_model_ending(name)) refuse("only the model files that bim_models lists may be opened");
  std::vector<fs::path> starts = roots_->folders();
  if (fs::path(name).is_absolute() && !starts.empty()) starts.resize(1);
  bool inside = false;
  for (const fs::path& start : starts) {
    Roots::Lookup found = roots_->find(start / name);
    if (found.file) return opened(std::move(found));
    inside = inside || !found.forbidden;
  }
  if (!inside) refuse_place();
  throw usage_error("there is no model {}; bim_models lists those that there are", in_quotes(name));
}

Access::Listing Access::list() const {
  std::map<std::string, uint64_t> sizes;
  const auto add = [&](const std::string& name) {
    try {
      sizes[name] = open(name).file->size();
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): what cannot be opened is not on offer.
    }
  };
  for (const Given& given : given_) add(given.name);
  size_t entries = 0;
  for (const fs::path& root : browsing_ ? roots_->folders() : std::vector<fs::path>()) {
    walk_folder(root, [&](const std::string& path) {
      Activity::checkpoint();
      if (has_model_ending(path) && is_utf8(path)) {
        add(roots_->folders().size() == 1 ? fs::path(path).lexically_relative(root).string() : path);
      }
      return ++entries <= kListedEntries;
    });
  }
  Listing listing{.complete = entries <= kListedEntries};
  for (const auto& [name, bytes] : sizes) listing.models.push_back({.name = name, .bytes = bytes});
  return listing;
}

std::optional<std::string> Access::only_model() const {
  return given_.size() == 1 ? std::optional(given_[0].name) : std::nullopt;
}

}  // namespace bimq
