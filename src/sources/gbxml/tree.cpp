#include "sources/gbxml/tree.hpp"

#include <algorithm>
#include <cmath>

#include "base/ascii.hpp"
#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "base/xml.hpp"

namespace bimq::gbxml {
namespace {

constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();

enum class Role : uint8_t { kContainer, kPart, kDetail, kSkipped };

// Unrolled, so that each comparison is with a constant.
template <size_t... kSizes>
bool is_any(std::string_view name, const char (&... names)[kSizes]) {  // NOLINT(*-avoid-c-arrays): literals
  return ((name == std::string_view(names, kSizes - 1)) || ...);
}

Role role_of(std::string_view name, Role parent, bool parent_is_root) {
  // The first two repeat the surfaces, and may be half of the file.
  if (is_any(name, "SpaceBoundary", "AnalyticalShell", "Results")) return Role::kSkipped;
  if (parent != Role::kContainer) return Role::kDetail;
  if (is_any(name, "Campus", "Building")) return Role::kContainer;
  if (is_any(name, "Surface", "Space", "BuildingStorey", "Zone", "Construction", "Layer", "Material", "WindowType",
             "DocumentHistory")) {
    return Role::kPart;
  }
  return parent_is_root ? Role::kSkipped : Role::kDetail;
}

class TreeReader final : public XmlReader {
 public:
  TreeReader(Draft& draft, TreeHandler& handler) : XmlReader(draft.facts.name), draft_(draft), handler_(handler) {}

 private:
  struct Open {
    Node node;
    Role role;
  };

  void on_start(const Tag& tag) override {
    if (skipped_depth_ != 0) return;
    text_.clear();
    if (points_depth_ != 0) return start_in_points(tag.name());
    if (open_.empty()) {
      if (tag.name() != "gbXML") fail(fmt::format("the root element is {}, not gbXML", in_quotes(tag.name())));
      name_space_ = tag.name_space();
    }
    const bool foreign = !tag.name_space().empty() && !name_space_.empty() && tag.name_space() != name_space_;
    const Role role = open_.empty() ? Role::kContainer : role_of(tag.name(), open_.back().role, open_.size() == 1);
    if (foreign || role == Role::kSkipped) {
      skipped_depth_ = depth();
      return;
    }
    open_.push_back({node_of(tag), role});
    if (role == Role::kContainer) handler_.open(open_.back().node);
    if (!is_any(tag.name(), "PolyLoop", "CartesianPoint")) return;
    points_depth_ = depth();
    start_in_points(tag.name());
  }

  void on_text(std::string_view piece) override {
    if (skipped_depth_ != 0 || (text_.empty() && std::ranges::all_of(piece, is_space))) return;
    text_ += piece;
  }

  void on_end(std::string_view name) override {
    if (skipped_depth_ != 0) {
      if (depth() == skipped_depth_) skipped_depth_ = 0;
      return;
    }
    if (points_depth_ != 0 && depth() > points_depth_) {
      if (name == "Coordinate") add_coordinate();
      return;
    }
    Node& node = open_.back().node;
    node.extent.length = end_offset() - node.extent.offset;
    if (points_depth_ != 0) {
      node.points = points_;
      points_.clear();
      points_depth_ = 0;
    } else if (node.children.empty()) {
      node.text = trim(text_);
    }
    text_.clear();
    hand_over(node, open_.back().role);
    open_.pop_back();
  }

  void hand_over(Node& node, Role role) {
    if (role == Role::kContainer) return handler_.close(node);
    if (role == Role::kPart) return handler_.take(node);
    constexpr size_t kUsualChildren = 6;
    std::vector<Node>& siblings = open_[open_.size() - 2].node.children;
    siblings.reserve(kUsualChildren);
    siblings.push_back(std::move(node));
  }

  Node node_of(const Tag& tag) {
    Node node{.name = draft_.name(tag.name())->text, .line = line(), .extent = {.offset = offset()}};
    const size_t count = tag.attribute_count();
    node.attributes.reserve(count);
    for (size_t at = 0; at < count; ++at) {
      const Attribute attribute = tag.attribute_at(at);
      if (attribute.name_space.empty())
        node.attributes.push_back({draft_.name(attribute.name)->text, std::string(trim(attribute.value))});
    }
    return node;
  }

  // Points are most of a file, and get no nodes.
  void start_in_points(std::string_view name) {
    if (name != "CartesianPoint") return;
    points_.emplace_back(kNotANumber);
    coordinates_ = 0;
  }

  void add_coordinate() {
    if (points_.empty() || coordinates_ == 3) fail("a Coordinate is not one of the three of a CartesianPoint");
    const std::optional<double> plain = parse_real(text_);
    points_.back()[coordinates_++] = plain ? *plain : number_in(trim(text_), "Coordinate", draft_.facts.name, line());
    text_.clear();
  }

  Draft& draft_;
  TreeHandler& handler_;
  std::string name_space_;
  std::vector<Open> open_;
  std::string text_;
  std::vector<geometry::Vec3> points_;
  int coordinates_ = 0;
  // Each is 0 outside such an element.
  int skipped_depth_ = 0;
  int points_depth_ = 0;
};

}  // namespace

std::string_view Node::attribute(std::string_view wanted) const {
  const auto found = std::ranges::find(attributes, wanted, &Attribute::name);
  return found != attributes.end() ? found->value : std::string_view();
}

const Node* Node::child(std::string_view wanted) const {
  const auto found = std::ranges::find(children, wanted, &Node::name);
  return found != children.end() ? &*found : nullptr;
}

std::string_view Node::text_of(std::string_view child_name) const {
  const Node* found = child(child_name);
  return found != nullptr ? found->text : std::string_view();
}

std::string read_trees(const Bytes& file, Draft& draft, TreeHandler& handler) {
  TreeReader reader(draft, handler);
  reader.read(file);
  return reader.declared_encoding();
}

double number_in(std::string_view text, std::string_view name, std::string_view file, uint64_t line) {
  if (const std::optional<double> number = parse_real(text)) return *number;
  const std::string folded = fold_case(text);
  if (is_any(folded, "", "nan", "-nan", "inf", "-inf", "infinity", "-infinity")) return kNotANumber;
  throw Error(ErrorKind::kInput,
              fmt::format("{} is {}, which is no number{}", name, in_quotes(text),
                          text.find(',') != std::string_view::npos ? "; gbXML has a decimal point and no commas" : ""),
              place_of(file, line));
}

}  // namespace bimq::gbxml
