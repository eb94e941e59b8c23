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

// With no slash at its end.
fs::path in_full(const std::string& path) {
  const fs::path full = (fs::current_path() / path).lexically_normal();
  return full.has_filename() ? full : full.parent_path();
}

}  // namespace

Access Access::for_command(const Policy* policy) {
  Access access;
  if (policy == nullptr) return access;
  if (policy->roots) access.roots_ = std::make_shared<Roots>(*policy->roots);
  access.max_bytes_ = policy->max_bytes;
  return access;
}

Access Access::for_server(const Policy* policy, const std::vector<std::string>& models, bool as_one) {
  Access access = for_command(policy);
  access.serving_ = true;
  std::vector<std::string> names;
  for (const std::string& path : models) {
    ModelFiles checked;
    access.add_path(path, checked);
    if (std::ranges::count(access.given_, std::vector{path}, &Given::paths) > 0) continue;
    const fs::path name = in_full(path).filename();
    const bool shared = std::ranges::any_of(
        models, [&](const std::string& other) { return other != path && in_full(other).filename() == name; });
    access.given_.push_back({.name = names.emplace_back(shared ? path : name.string()), .paths = {path}});
  }
  if (as_one) access.given_ = {{.name = join(names, " + "), .paths = models}};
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

void Access::check_name(const std::string& name) {
  if (name.size() > kNameBytes) throw usage_error("a model's path has at most {} bytes", kNameBytes);
}

Access::Opened Access::open(const std::string& name) const {
  check_name(name);
  Opened model = [&] {
    if (browsing_) return open_found(name);
    return open_path(given_.empty() ? name : given_as(name).paths[0]);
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

const Access::Given& Access::given_as(const std::string& name) const {
  auto given = std::ranges::find(given_, name, &Given::name);
  if (given == given_.end()) {
    given = std::ranges::find(given_, in_full(name), [](const Given& one) {
      return one.paths.size() == 1 ? in_full(one.paths[0]) : fs::path();
    });
  }
  if (given != given_.end()) return *given;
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
    if (found.file && counts_as_model(*found.file)) return opened(std::move(found));
    inside = inside || !found.forbidden;
  }
  if (!inside) refuse_place();
  throw usage_error("there is no model {}; bim_models lists those that there are", in_quotes(name));
}

Access::Listing Access::list() const {
  std::map<std::string, uint64_t> sizes;
  const auto add = [&](const std::string& name) {
    try {
      sizes[name] = open_model_files({&name, 1}).bytes();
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
