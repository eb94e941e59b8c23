#include <algorithm>

#include "base/buckets.hpp"
#include "base/text.hpp"
#include "query/primitives/all.hpp"
#include "query/selection.hpp"

namespace bimq {
namespace {

bool is_node(const Element& element) { return element.is_a("IfcSpatialElement") || element.is_a("IfcProject"); }

struct Node {
  ElementId element = kNoElement;
  size_t depth = 0;
  size_t parent = SIZE_MAX;  // Its position among the nodes.
  size_t total = 0;
};

// For each element, the nearest node above it.
std::vector<ElementId> find_containers(const View& view) {
  constexpr ElementId kUnknown = kNoElement - 1;
  std::vector<ElementId> containers(view.capacity(), kUnknown);
  std::vector<ElementId> path;
  for (const ElementId start : view.elements()) {
    ElementId above = view[start].parent;
    for (path = {start}; above != kNoElement && !is_node(view[above]) && containers[above] == kUnknown;) {
      above = view[path.emplace_back(above)].parent;
    }
    const ElementId container = above == kNoElement || is_node(view[above]) ? above : containers[above];
    for (const ElementId element : path) containers[element] = container;
  }
  return containers;
}

// Depth first, storeys by elevation.
std::vector<Node> walk(const View& view, std::span<const ElementId> containers) {
  std::vector<ElementId> all;
  std::ranges::copy_if(view.elements(), std::back_inserter(all), [&](ElementId id) { return is_node(view[id]); });
  sort_by_elevation(view, all);
  std::ranges::stable_partition(all, [&](ElementId id) { return view[id].is_a("IfcProject"); });
  const size_t roots = view.capacity();
  const Buckets<ElementId> children(
      all, [&](ElementId id) { return std::min<size_t>(containers[id], roots); }, std::identity());

  std::vector<Node> nodes;
  std::vector<Node> pending;
  const auto push_children = [&](size_t key, size_t depth, size_t parent) {
    const std::span<const ElementId> below = children.of(key);
    for (size_t at = below.size(); at-- > 0;)
      pending.push_back({.element = below[at], .depth = depth, .parent = parent});
  };
  for (push_children(roots, 0, SIZE_MAX); !pending.empty();) {
    const Node node = nodes.emplace_back(pending.back());
    pending.pop_back();
    push_children(node.element, node.depth + 1, nodes.size() - 1);
  }
  return nodes;
}

Answer run_spatial_tree(const View& view, const Arguments& arguments) {
  const std::vector<ElementId> containers = find_containers(view);
  std::vector<ElementId> physical;
  std::ranges::copy_if(view.elements(), std::back_inserter(physical),
                       [&](ElementId id) { return is_physical(view[id]); });
  const size_t examined = physical.size();
  const size_t outside = std::erase_if(physical, [&](ElementId id) { return containers[id] == kNoElement; });
  Buckets<ElementId> contents(physical, [&](ElementId id) { return containers[id]; }, std::identity());

  std::vector<Node> nodes = walk(view, containers);
  for (size_t at = nodes.size(); at-- > 0;) {
    nodes[at].total += contents.of(nodes[at].element).size();
    if (nodes[at].parent != SIZE_MAX) nodes[nodes[at].parent].total += nodes[at].total;
  }

  Answer answer;
  const size_t max_depth = arguments.count("max_depth", SIZE_MAX);
  if (const size_t deeper = std::erase_if(nodes, [&](const Node& node) { return node.depth > max_depth; })) {
    answer.note("{} below depth {} are not listed; total_elements counts what is in them.", counted(deeper, "node"),
                max_depth);
  }
  if (outside > 0) answer.note("{} of {} are in no spatial element.", outside, counted(examined, "physical element"));
  if (nodes.empty()) answer.note("The model has no project, site, building, storey or space.");
  answer.summary.set("physical_elements", examined).set("outside_the_tree", outside);

  std::vector<ElementId> listed;
  listed.reserve(nodes.size());
  for (const Node& node : nodes) listed.push_back(node.element);
  const bool with_ids = arguments.flag("with_element_ids", false);
  answer.list_elements(view, listed, [=, &view, contents = std::move(contents)](size_t at, Datum& row) {
    const ElementId element = nodes[at].element;
    row.add("long_name", Datum::text_or_null(view[element].long_name))
        .add("depth", nodes[at].depth)
        .add("parent_id", containers[element] != kNoElement ? Datum(view[containers[element]].id) : Datum())
        .add("elevation_m", view.elevation(element))
        .add("elements", contents.of(element).size())
        .add("total_elements", nodes[at].total);
    if (!with_ids) return;
    Datum ids = Datum::list();
    for (const ElementId inside : contents.of(element)) ids.push(view[inside].id);
    row.add("element_ids", std::move(ids));
  });
  return answer;
}

}  // namespace

Primitive spatial_tree() {
  using Kind = Parameter::Kind;
  return {.name = "spatial_tree",
          .description =
              "Project, sites, buildings, storeys and spaces, depth first, each with the physical elements "
              "directly in it and in all.",
          .example = "max_depth=3",
          .parameters = {{.name = "max_depth", .kind = Kind::kCount, .description = "The project is at depth 0"},
                         {.name = "with_element_ids", .kind = Kind::kFlag, .description = "List each node's elements"}},
          .run = run_spatial_tree};
}

}  // namespace bimq
