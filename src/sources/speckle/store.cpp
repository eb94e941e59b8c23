#include "sources/speckle/store.hpp"

#include <algorithm>
#include <cstring>

#include "base/activity.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "sources/json/walker.hpp"

namespace bimq::speckle {
namespace {

bool take(std::string_view& text, std::string_view token) {
  while (!text.empty() && static_cast<unsigned char>(text.front()) <= ' ') text.remove_prefix(1);
  if (!text.starts_with(token)) return false;
  text.remove_prefix(token.size());
  return true;
}

// The string after a key. Empty if something else is there, or if it has an escape, as no hash does.
std::string_view plain_string_after_key(std::string_view text) {
  if (!take(text, ":") || !take(text, "\"")) return {};
  text = text.substr(0, text.find('"'));
  return text.find('\\') == std::string_view::npos ? text : "";
}

// The server puts the id first.
std::string_view leading_id(std::string_view text) {
  return take(text, "{") && take(text, "\"id\"") ? plain_string_after_key(text) : "";
}

}  // namespace

Store::Store(std::shared_ptr<const Bytes> file) : file_(std::move(file)) {
  json::Walker walker(*file_);
  json::Tree tree;
  const auto add_next = [&](std::string_view id) {
    if (walker.peek() != '{') walker.fail("expected a Speckle object, in curly brackets");
    const uint64_t offset = walker.offset();
    const uint64_t line = walker.line();
    const std::string_view text = walker.read_unparsed();
    if (id.empty()) id = leading_id(text);
    const bool alone = entries_.empty() && file_->size() - offset - text.size() <= 2;  // Nothing could refer to it.
    if (id.empty() && !alone) id = tree.parse(text, *file_, offset, line)["id"].text();
    add(id, text, {{offset, text.size()}, line});
    Activity::checkpoint();
    Activity::report("reading", static_cast<double>(offset) / static_cast<double>(file_->size()));
  };
  if (walker.peek() == '[') {
    for (walker.enter(); walker.next_item();) add_next({});
    walker.finish();
  }
  while (walker.peek() != '\0') add_next(walker.peek() == '{' ? "" : trim(walker.read_until('\t')));
}

Store::Entry& Store::entry(std::string_view id) {
  if (id.empty()) return entries_.emplace_back();
  if (const auto found = by_id_.find(id); found != by_id_.end()) return *found->second;
  return *by_id_.emplace(writer_.text(id), &entries_.emplace_back()).first->second;
}

void Store::add(std::string_view id, std::string_view text, Located located) {
  Located& known = entry(id).located;
  if (known.line != 0) {
    if (known.extent.length == text.size() && file_->slice(known.extent.offset, text.size()) == text) return;
    throw Error(ErrorKind::kInput,
                fmt::format("this object has the id of a different one on line {}, so references to it are ambiguous",
                            known.line),
                place_of(file_->name(), located.line));
  }
  known = located;
  // Inside a string these quotes would be escaped.
  constexpr std::string_view kKey = "\"referencedId\"";
  while (const void* found = memmem(text.data(), text.size(), kKey.data(), kKey.size())) {
    text = {static_cast<const char*>(found) + kKey.size(), text.end()};
    if (const std::string_view other = plain_string_after_key(text); !other.empty()) entry(other).referred_to = true;
  }
}

const Located* Store::find(std::string_view id) const {
  const auto found = by_id_.find(id);
  return found != by_id_.end() && found->second->located.line != 0 ? &found->second->located : nullptr;
}

std::vector<Located> Store::roots() const {
  std::vector<Located> roots;
  for (const Entry& entry : entries_) {
    if (!entry.referred_to) roots.push_back(entry.located);
  }
  return roots;
}

size_t Store::count_missing() const {
  return std::ranges::count_if(entries_, [](const Entry& entry) { return entry.located.line == 0; });
}

uint64_t Store::bytes_in_memory() const {
  constexpr size_t kPerEntry = 80;  // Estimates, with the tables.
  constexpr size_t kPerPart = 250;
  return arena_.bytes_reserved() + (entries_.size() * kPerEntry) + (parts.size() * kPerPart);
}

Node Loader::load(const Located& located) {
  Activity::checkpoint();
  if (used_ == trees_.size()) trees_.emplace_back();
  json::Tree& tree = trees_[used_++];
  bytes_loaded_ += located.extent.length;
  return {tree.load(store_.file(), located.extent, located.line), tree};
}

Node Loader::follow(const Node& node) {
  const std::string_view id = node.referenced_id();
  if (id.empty()) return node;
  if (const Located* located = store_.find(id)) return load(*located);
  ++misses_;
  return node.none();
}

}  // namespace bimq::speckle
