#include "workspace/model_files.hpp"

#include <algorithm>
#include <filesystem>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/sha256.hpp"
#include "base/text.hpp"

namespace bimq {
namespace {

namespace fs = std::filesystem;

std::string last_steps(const std::string& path, size_t count) {
  const fs::path full = fs::absolute(path).lexically_normal();
  const std::vector<fs::path> steps(full.begin(), full.end());
  fs::path end;
  for (size_t at = steps.size() - std::min(count, steps.size()); at < steps.size(); ++at) end /= steps[at];
  return end;
}

}  // namespace

void ModelFiles::add(std::shared_ptr<File> file, std::string path) {
  const auto known =
      std::ranges::find_if(entries, [&](const Entry& one) { return one.file->stamp().same_file(file->stamp()); });
  if (known != entries.end()) {
    if (known->name != file->name())
      remarks.push_back(fmt::format("{} is the same file as {}, and was read once.", file->name(), known->name));
    return;
  }
  if (entries.size() == limits::kJoinedFiles) {
    throw Error(ErrorKind::kInput, fmt::format("a model has at most {} files", limits::kJoinedFiles));
  }
  std::string name = file->name();
  entries.push_back({.file = std::move(file), .path = std::move(path), .name = std::move(name)});
}

void ModelFiles::name_entries() {
  constexpr size_t kMostSteps = 64;
  for (size_t steps = 2; steps < kMostSteps; ++steps) {
    std::vector<Entry*> alike;
    for (Entry& entry : entries) {
      if (std::ranges::count(entries, entry.name, &Entry::name) > 1) alike.push_back(&entry);
    }
    if (alike.empty()) break;
    for (Entry* entry : alike) entry->name = last_steps(entry->path, steps);
  }
  std::ranges::sort(entries, {}, &Entry::name);
}

bool ModelFiles::same_as(const ModelFiles& other) const {
  const auto identity = [](const Entry& entry) { return std::tie(entry.name, entry.file->stamp()); };
  return remarks == other.remarks && std::ranges::equal(entries, other.entries, {}, identity, identity);
}

const ModelFiles::Entry* ModelFiles::written_since_opened() const {
  const auto found = std::ranges::find_if(entries, [](const Entry& one) { return one.file->written_since_opened(); });
  return found != entries.end() ? &*found : nullptr;
}

void ModelFiles::wait_out_tick() const {
  for (const Entry& entry : entries) entry.file->wait_out_tick();
}

uint64_t ModelFiles::bytes() const {
  uint64_t total = 0;
  for (const Entry& entry : entries) total += entry.file->size();
  return total;
}

std::string ModelFiles::sha256() const {
  std::vector<std::string> hashes;
  hashes.reserve(entries.size());
  for (const Entry& entry : entries) hashes.push_back(bimq::sha256(*entry.file));
  std::ranges::sort(hashes);
  return hashes.size() == 1 ? hashes[0] : bimq::sha256(join(hashes, "\n"));
}

}  // namespace bimq
