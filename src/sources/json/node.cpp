#include "sources/json/node.hpp"

#include "base/error.hpp"

namespace bimq::json {

Node::Node(Walker& walker) : walker_(&walker), opener_(walker.peek()) {
  constexpr uint64_t kWholeBytes = 64 * 1024UL;  // Its tree stays in the second-level cache.
  whole_ = opener_ == '{' || opener_ == '[' ? walker.read_within(kWholeBytes) : &walker.read();
  if (whole_ != nullptr) return;
  offset_ = walker.offset();
  line_ = walker.line();
}

std::string_view Node::look_ahead(std::string_view key, std::string& storage) const {
  if (!is_object()) return {};
  Walker ahead(walker_->file(), offset_, line_);
  ahead.enter();
  while (const std::optional<std::string> found = ahead.next_key()) {
    if (*found == key && ahead.peek() == '"') return storage = ahead.read().text();
    ahead.skip();
  }
  return {};
}

void Node::fail(const std::string& cause) const {
  throw Error(ErrorKind::kInput, cause, place_of(walker_->file().name(), line()));
}

}  // namespace bimq::json
