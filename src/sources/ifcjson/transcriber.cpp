#include "sources/ifcjson/transcriber.hpp"

#include <fmt/core.h>

#include <limits>

#include "base/text.hpp"
#include "schema/global_id.hpp"

namespace bimq::ifcjson {

using json::Node;

void Transcriber::add(const Node& node) {
  const Layout* layout = node.is_object() ? layout_of(node) : nullptr;
  if (layout == nullptr || layout->ifc_class == nullptr) node.fail("expected an object whose type is an IFC class");
  entity(node, *layout, false);
}

const Layout* Transcriber::layout_of(const Node& node) {
  std::string storage;
  const std::string_view type = node.text_of("type", storage);
  if (type.empty()) return nullptr;
  const Layout* layout = layouts_.find(type);
  if (layout == nullptr) node.fail("this object's type is no name of IFC's, such as IfcWall");
  return layout;
}

Transcriber::Ref Transcriber::entity(const Node& node, const Layout& layout, bool is_claimed) {
  const uint64_t line = node.line();
  if (line > std::numeric_limits<uint32_t>::max()) node.fail("the file has more lines than the limit");
  const size_t first_text = text_.size();
  const size_t first_span = spans_.size();
  const size_t first_claimed = claimed_.size();
  const bool was_sharing = std::exchange(sharing_, sharing_ || (listed_ && layout.is_shared));
  spans_.resize(first_span + layout.slots.size());

  Ref ref = 0;
  node.for_each([&](std::string_view key, const Node& part) {
    if (key == "type") return part.skip();
    if (!equals_ignoring_case(key, "globalId")) return member(key, part, layout, first_span);
    if (part.whole() == nullptr || !(part.whole()->is_string() || part.whole()->is_null())) {
      part.fail("a globalId must be a string");
    }
    const std::string_view id = part.whole()->text();
    if (id.empty()) return;
    ref = writer_.ref_of(id);
    if (!layout.is_rooted) return;
    const size_t begin = text_.size();
    string(schema::global_id_of(id).value_or(std::string(id)));
    spans_[first_span] = {begin, text_.size() - begin};
  });

  const Extent extent = node.extent();
  const Site site{extent.offset, std::min(extent.length, Site::kLongest), static_cast<uint32_t>(line)};
  if ((is_claimed || layout.is_relationship) && lacks_an_end(layout, first_span)) {
    std::vector<std::string> attributes;
    for (const Span span : std::span(spans_).subspan(first_span)) attributes.emplace_back(text_, span.begin, span.size);
    if (ref == 0) ref = writer_.new_ref();
    writer_.hold(ref, site, layout, std::move(attributes));
  } else if (ref == 0 && sharing_) {
    ref = writer_.share(site, statement(layout, first_span));
  } else {
    if (ref == 0) ref = writer_.new_ref();
    writer_.write(ref, site, statement(layout, first_span));
  }
  for (const Claimed& one : std::span(claimed_).subspan(first_claimed)) writer_.claim(one.ref, one.inverse, ref);

  text_.resize(first_text);
  spans_.resize(first_span);
  claimed_.resize(first_claimed);
  sharing_ = was_sharing;
  return ref;
}

void Transcriber::member(std::string_view key, const Node& node, const Layout& layout, size_t first_span) {
  if (node.whole() != nullptr && node.whole()->is_null()) return;
  const schema::Term term(key);
  const auto slot = std::ranges::find(layout.slots, term, &Layout::Slot::term);
  if (slot == layout.slots.end()) {
    const std::span<const schema::Inverse> inverse = schema::inverses_named(term);
    if (inverse.empty()) leave_unread(layout.name, key);
    return beside(node, inverse);
  }
  const size_t at = first_span + static_cast<size_t>(slot - layout.slots.begin());
  if (spans_[at].size != 0) node.fail(fmt::format("this {} has two values for {}", layout.name, slot->attribute->name));
  const size_t begin = text_.size();
  value(node, slot->expected);
  spans_[at] = {begin, text_.size() - begin};
}

// What an object holds outside its attributes. The Java converter writes a relationship only there, without the end
// that holds it. The Python converter only repeats there what is elsewhere, but for a few small objects.
void Transcriber::beside(const Node& node, std::span<const schema::Inverse> inverse) {
  if (node.is_array()) return node.for_each([&](std::string_view, const Node& item) { beside(item, inverse); });
  const json::Value* whole = node.whole();
  if (whole != nullptr) {
    const json::Value& id = whole->is_object() ? (*whole)["ref"] : *whole;
    if (id.is_string() && !inverse.empty() && (whole->is_string() || !listed_)) {
      claimed_.push_back({writer_.ref_of(id.text()), inverse});
    }
    if (id.is_string() || !whole->is_object()) return;
  }
  std::string storage;
  const Layout* layout = layouts_.find(node.text_of("type", storage));
  if (layout == nullptr || layout->ifc_class == nullptr) return node.skip();
  if (listed_ && layout->is_geometry && node.text_of("globalId", storage).empty()) return node.skip();
  const Ref ref = entity(node, *layout, true);
  claimed_.push_back({ref, inverse});
}

bool Transcriber::lacks_an_end(const Layout& layout, size_t first_span) const {
  for (size_t at = 0; at < layout.slots.size(); ++at) {
    const Layout::Slot& slot = layout.slots[at];
    if (spans_[first_span + at].size == 0 && !slot.attribute->optional && slot.expected.allows_entity()) return true;
  }
  return false;
}

std::string_view Transcriber::statement(const Layout& layout, size_t first_span) {
  const std::span<const Span> spans = std::span(spans_).subspan(first_span);
  size_t most = layout.keyword.size() + 2;
  for (const Span span : spans) most += span.size + 2;
  if (statement_.size() < most) statement_.resize(most);
  char* out = std::ranges::copy(layout.keyword, statement_.data()).out;
  *out++ = '(';
  for (const Span& span : spans) {
    if (&span != spans.data()) *out++ = ',';
    if (span.size == 0) *out++ = '$';
    out = std::copy_n(text_.data() + span.begin, span.size, out);
  }
  *out++ = ')';
  return {statement_.data(), out};
}

void Transcriber::leave_unread(std::string_view type, std::string_view key) {
  constexpr size_t kMost = 5;
  if (unread_keys_.size() < kMost) unread_keys_.insert(in_quotes(fmt::format("{}.{}", type, key)));
}

}  // namespace bimq::ifcjson
