#include "query/ids/tree.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "base/xml.hpp"

namespace bimq::ids {
namespace {

constexpr std::string_view kIds = "http://standards.buildingsmart.org/IDS";
constexpr std::string_view kXmlSchema = "http://www.w3.org/2001/XMLSchema";

class TreeReader final : public XmlReader {
 public:
  explicit TreeReader(const std::string& file) : XmlReader(file), file_(file) {}

  Node root;

 private:
  void on_start(const Tag& tag) override {
    if (annotation_depth_ == 0 && tag.name_space() == kXmlSchema && tag.name() == "annotation") {
      annotation_depth_ = depth();
    }
    if (annotation_depth_ != 0) return;
    if (depth() == 1 && tag.name() != "ids") fail(fmt::format("this is no IDS: its root is {}", in_quotes(tag.name())));
    if (tag.name_space() != kIds && tag.name_space() != kXmlSchema) {
      fail(fmt::format("{} is not in the namespace of IDS, {}", in_quotes(tag.name()), kIds));
    }
    Node& node = open_.emplace_back();
    node.name = (tag.name_space() == kIds ? "" : "xs:") + std::string(tag.name());
    node.file = file_;
    node.line = line();
    for (size_t at = 0, count = tag.attribute_count(); at < count; ++at) {
      const Attribute one = tag.attribute_at(at);
      if (one.name_space.empty()) node.attributes.emplace(one.name, one.value);
    }
  }

  void on_end(std::string_view /*name*/) override {
    if (annotation_depth_ != 0) {
      if (depth() == annotation_depth_) annotation_depth_ = 0;
      return;
    }
    Node done = std::move(open_.back());
    open_.pop_back();
    (open_.empty() ? root : open_.back().children.emplace_back()) = std::move(done);
  }

  void on_text(std::string_view piece) override {
    if (annotation_depth_ == 0) open_.back().text += piece;
  }

  std::string_view file_;
  std::vector<Node> open_;
  int annotation_depth_ = 0;
};

void require_among(const Node& at, const std::string& what, const std::string& word, Node::Names known) {
  if (std::ranges::count(known, word) > 0) return;
  throw Error(ErrorKind::kInput, fmt::format("IDS 1.0 has no {} {}", in_quotes(word), what), at.place(),
              nearest(word, std::vector<std::string>(known.begin(), known.end())));
}

}  // namespace

void Node::allow(Names child_names, Names attribute_names) const {
  for (const Node& one : children) require_among(one, "within <" + name + ">", one.name, child_names);
  for (const auto& [key, value] : attributes) require_among(*this, "on <" + name + ">", key, attribute_names);
  if (child_names.size() > 0 && !trim(text).empty()) {
    fail(fmt::format("<{}> may not hold the bare text {}", name, in_quotes(trim(text))));
  }
}

const Node* Node::find(std::string_view child) const {
  const Node* found = nullptr;
  for (const Node& one : children) {
    if (one.name != child) continue;
    if (found != nullptr) one.fail(fmt::format("<{}> may have only one <{}>", name, child));
    found = &one;
  }
  return found;
}

const Node& Node::child(std::string_view child) const {
  const Node* found = find(child);
  if (found == nullptr) fail(fmt::format("<{}> needs a <{}>", name, child));
  return *found;
}

std::string Node::attribute(const std::string& key) const {
  const auto found = attributes.find(key);
  return found != attributes.end() ? found->second : std::string();
}

std::string Node::required_attribute(const std::string& key) const {
  if (!attributes.contains(key)) fail(fmt::format("<{}> needs the attribute {}", name, key));
  return attribute(key);
}

std::string Node::place() const { return place_of(file, line); }

void Node::fail(const std::string& cause) const { throw Error(ErrorKind::kInput, cause, place()); }

Node read_tree(std::string_view text, const std::string& file) {
  TreeReader reader(file);
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  // The text is UTF-8 by now, whatever its declaration says of the file. Only the declaration's lines are kept.
  if (const size_t end = text.find("?>"); trim(text).starts_with("<?xml ") && end != std::string_view::npos) {
    reader.feed(std::string(static_cast<size_t>(std::ranges::count(text.substr(0, end), '\n')), '\n'));
    text.remove_prefix(end + 2);
  }
  reader.feed(text);
  reader.finish();
  return std::move(reader.root);
}

}  // namespace bimq::ids
