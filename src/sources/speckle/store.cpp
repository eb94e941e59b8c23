#include "sources/speckle/store.hpp"

#include <algorithm>

#include "base/activity.hpp"
#include "base/error.hpp"
#include "base/os/text.hpp"
#include "base/text.hpp"

namespace bimq::speckle {
namespace {

constexpr uint64_t kLargeBytes = 256 * 1024UL;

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
  if (walker.peek() == '[') {
    for (walker.enter(); walker.next_item();) add_next(walker, tree, {});
    walker.finish();
  }
  while (walker.peek() != '\0')
    add_next(walker, tree, walker.peek() == '{' ? "" : std::string(trim(walker.read_until('\t'))));
}

void Store::add_next(json::Walker& walker, json::Tree& tree, std::string id) {
  if (walker.peek() != '{') walker.fail("expected a Speckle object, in curly brackets");
  Activity::checkpoint();
  Activity::report("reading", static_cast<double>(walker.offset()) / static_cast<double>(file_->size()));
  Located located{.extent = {.offset = walker.offset()}, .line = walker.line()};
  if (const std::optional<std::string_view> text = walker.read_unparsed_within(kLargeBytes)) {
    located.extent.length = text->size();
    if (id.empty()) id = leading_id(*text);
    if (id.empty()) id = tree.parse(*text, *file_, located.extent.offset, located.line)["id"].text();
    note_references(*text);
  } else {
    located = go_through_large(walker, id);
  }
  add(id, located);
}

// A whole model may be one nested object. Its children are then taken as if they were stored apart.
Located Store::go_through_large(json::Walker& walker, std::string& id) {
  Located located{.extent = {.offset = walker.offset()}, .line = walker.line()};
  std::vector<Hole> holes;
  walker.enter();
  while (const std::optional<std::string> key = walker.next_key()) {
    if (*key == "id" && id.empty()) {
      id = walker.read().text();
    } else if (Node::holds_children(*key)) {
      go_through_children(walker, holes);
    } else {
      note_references(walker.read_unparsed());
    }
  }
  located.extent.length = walker.offset() - located.extent.offset;
  if (!holes.empty()) located.holes = &holes_.emplace_back(std::move(holes));
  return located;
}

void Store::go_through_children(json::Walker& walker, std::vector<Hole>& holes) {
  constexpr size_t kSmallBytes = 256;  // As a reference is.
  if (walker.peek() == '[') {
    for (walker.enter(); walker.next_item();) go_through_children(walker, holes);
    return;
  }
  if (walker.peek() != '{') return walker.skip();
  Activity::checkpoint();
  Located located{.extent = {.offset = walker.offset()}, .line = walker.line()};
  if (const std::optional<std::string_view> text = walker.read_unparsed_within(kLargeBytes)) {
    note_references(*text);
    if (text->size() < kSmallBytes) return;
    located.extent.length = text->size();
  } else {
    std::string unused;
    located = go_through_large(walker, unused);
  }
  holes.push_back({located.extent, walker.line() - located.line});
  entry(holes.back().id()) = {.located = located, .referred_to = true};
}

Store::Entry& Store::entry(std::string_view id) {
  if (id.empty()) return entries_.emplace_back();
  if (const auto found = by_id_.find(id); found != by_id_.end()) return *found->second;
  return *by_id_.emplace(writer_.text(id), &entries_.emplace_back()).first->second;
}

void Store::add(std::string_view id, const Located& located) {
  Located& known = entry(id).located;
  if (known.line != 0) {
    const auto text_of = [&](Extent extent) {
      return file_->slice(extent.offset, std::min(extent.length, kLargeBytes));
    };
    if (known.extent.length == located.extent.length && text_of(known.extent) == text_of(located.extent)) return;
    throw Error(ErrorKind::kInput,
                fmt::format("this object has the id of a different one on line {}, so references to it are ambiguous",
                            known.line),
                place_of(file_->name(), located.line));
  }
  known = located;
}

void Store::note_references(std::string_view text) {
  // Inside a string these quotes would be escaped.
  constexpr std::string_view kKey = "\"referencedId\"";
  for (size_t found = 0; (found = os::find_bytes(text, kKey)) != std::string_view::npos;) {
    text.remove_prefix(found + kKey.size());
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

void Store::fail_incomplete(const Node& reference) const {
  throw Error(
      ErrorKind::kInput,
      fmt::format("the file is incomplete: it lacks {} that it refers to, such as the child {}, so no count "
                  "would be right; save the whole version with bimq pull",
                  counted(std::max<size_t>(count_missing(), 1), "object"), in_quotes(reference.referenced_id())),
      place_of(file_->name(), reference.located().line));
}

uint64_t Store::bytes_in_memory() const {
  constexpr size_t kPerEntry = 80;  // Estimates, with the tables.
  constexpr size_t kPerPart = 250;
  return arena_.bytes_reserved() + (entries_.size() * kPerEntry) + (parts.size() * kPerPart);
}

Node Loader::load(const Located& located) {
  Activity::checkpoint();
  if (used_ == parsed_.size()) parsed_.emplace_back();
  Parsed& parsed = parsed_[used_++];
  bytes_loaded_ += located.extent.length;
  return {parsed.load(store_.file(), located), parsed};
}

Node Loader::follow(const Node& node) {
  constexpr int kMostSteps = 2;  // A hole may hold a reference.
  Node found = node;
  for (int steps = 0;; ++steps) {
    const std::string_view id = found.referenced_id();
    if (id.empty()) return found;
    const Located* located = store_.find(id);
    if (located == nullptr || steps == kMostSteps) break;
    found = load(*located);
  }
  ++misses_;
  return node.none();
}

}  // namespace bimq::speckle
