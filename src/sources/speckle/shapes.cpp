#include "sources/speckle/shapes.hpp"

#include <cmath>

#include "base/limits.hpp"
#include "geometry/shell.hpp"
#include "sources/speckle/kinds.hpp"
#include "sources/speckle/values.hpp"

namespace bimq::speckle {
namespace {

using geometry::Transform;
using geometry::Unbuildable;

constexpr Unbuildable kMissing{"a mesh, chunk or definition that it refers to is not in the file"};
constexpr Unbuildable kMalformedMesh{"a mesh's faces or vertices are malformed"};

class ShapeReader {
 public:
  explicit ShapeReader(const Store& store) : store_(store), loader_(store) {}

  geometry::Body read(const Located& located) {
    gather(loader_.load(located), {});
    if (instances_.empty()) return {};
    geometry::join_open(instances_);  // Connectors write one mesh for each material.
    return {.gross = instances_, .net = instances_, .quality = {}, .has_net = true};
  }

 private:
  struct Frame {
    Transform placement;
    std::optional<double> metres;  // In the unit of the nearest object that names one.
    bool in_definition = false;
    int depth = 0;
  };

  Node follow(const Node& node) {
    const Node found = loader_.follow(node);
    if (loader_.misses() > 0) throw Unbuildable(kMissing);
    constexpr size_t kStepsPerObject = 100;
    constexpr size_t kBytesPerStep = 8;
    steps_ += kStepsPerObject;
    if (steps_ + (loader_.bytes_loaded() / kBytesPerStep) > limits::kShapeSteps)
      throw Unbuildable{"it is past the limit on the size of a shape"};
    return found;
  }

  void gather(const Node& given, Frame frame) {
    if (given->size() == 0) return;
    if (++frame.depth > limits::kNesting) throw Unbuildable{"its definitions hold themselves, or nest too deeply"};
    const Loader::Scope scope(loader_);
    const Node object = follow(given);
    if (object->is_array()) return for_each(object, [&](const Node& item) { gather(item, frame); });
    if (const std::string_view unit = object.text("units"); !unit.empty()) frame.metres = metres_in(unit);
    if (is_a(object, "Mesh")) return add_mesh(object, frame);

    const size_t before = instances_.size();
    gather(object[object["displayValue"]->is_null() ? "displayMesh" : "displayValue"], frame);
    if (frame.in_definition) {
      gather(object["geometry"], frame);
      gather(object["elements"], frame);
    }
    // An instance's own meshes are those of its definition, already in place.
    if (object["transform"]->is_null() || (instances_.size() > before && !frame.in_definition)) return;
    gather_definition(object, frame);
  }

  void gather_definition(const Node& instance, Frame frame) {
    const Node definition = instance[instance["definition"]->is_null() ? "blockDefinition" : "definition"];
    const std::string_view proxy = instance.text("definitionId");
    if (definition->is_null() && proxy.empty()) return;
    frame.placement = frame.placement * transform_of(follow(instance["transform"]), frame.metres);
    frame.in_definition = true;
    if (proxy.empty()) return gather(definition, frame);
    const auto parts = store_.definitions.find(proxy);
    if (parts == store_.definitions.end()) throw Unbuildable(kMissing);
    for (const std::string& id : parts->second) {
      const std::optional<Located>& part = store_.parts.at(id);
      if (!part) throw Unbuildable(kMissing);
      const Loader::Scope scope(loader_);
      gather(loader_.load(*part), frame);
    }
  }

  // Row by row. Only the translation has a unit.
  Transform transform_of(const Node& given, std::optional<double> metres) {
    if (const std::string_view unit = given.text("units"); !unit.empty()) metres = metres_in(unit);
    const std::vector<double> cells =
        numbers(given->is_array() ? given : given[given["matrix"]->is_null() ? "value" : "matrix"]);
    if (cells.size() != 16 || cells[12] != 0 || cells[13] != 0 || cells[14] != 0 || cells[15] == 0)
      throw Unbuildable{"a transform is not an affine matrix of 16 numbers, row by row"};
    if (!metres) throw Unbuildable{"a transform has no known unit"};
    Transform transform;
    for (int row = 0; row < 3; ++row) {
      const size_t start = 4 * static_cast<size_t>(row);
      for (int column = 0; column < 3; ++column) transform.axes[column][row] = cells[start + column] / cells[15];
      transform.origin[row] = cells[start + 3] / cells[15] * *metres;
    }
    return transform;
  }

  // A list of numbers, or of chunks of them.
  std::vector<double> numbers(const Node& list) {
    std::vector<double> all;
    const auto add = [&](const json::Value& item) {
      const std::optional<double> number = item.number();
      if (!number) throw Unbuildable(kMalformedMesh);
      all.push_back(*number);
    };
    for_each(list, [&](const Node& item) {
      if (!item->is_object()) return add(*item);
      const Loader::Scope scope(loader_);
      const Node data = follow(item)["data"];
      if (!data->is_array()) throw Unbuildable(kMalformedMesh);
      for (const json::Value& number : *data) add(number);
    });
    return all;
  }

  void add_mesh(const Node& object, const Frame& frame) {
    const std::vector<double> vertices = numbers(object["vertices"]);
    const std::vector<double> faces = numbers(object["faces"]);
    if (faces.empty()) return;
    if (!frame.metres) throw Unbuildable{"a mesh has no known unit"};
    if (vertices.size() % 3 != 0) throw Unbuildable(kMalformedMesh);
    geometry::Mesh mesh;
    for (size_t at = 0; at < vertices.size(); at += 3)
      mesh.add_point(geometry::Vec3(vertices[at], vertices[at + 1], vertices[at + 2]) * *frame.metres);
    const auto whole_below = [](double number, size_t bound) {
      if (number < 0 || number >= static_cast<double>(bound) || number != std::floor(number))
        throw Unbuildable(kMalformedMesh);
      return static_cast<uint32_t>(number);
    };
    for (size_t at = 0; at < faces.size();) {
      const double count = faces[at] == 0 || faces[at] == 1 ? faces[at] + 3 : faces[at];  // As early connectors wrote.
      const size_t end = at + 1 + whole_below(count, faces.size() - at);
      if (count < 3) throw Unbuildable(kMalformedMesh);
      while (++at < end) mesh.corners.push_back(whole_below(faces[at], mesh.points.size()));
      mesh.end_loop();
    }
    instances_.push_back(
        {std::make_shared<geometry::Solid>(geometry::solid_from_faces(std::move(mesh))), frame.placement});
  }

  const Store& store_;
  Loader loader_;
  std::vector<geometry::Instance> instances_;
  size_t steps_ = 0;
};

}  // namespace

bool has_shape(const Node& object) {
  return object["displayValue"]->size() > 0 || object["displayMesh"]->size() > 0 || !object["transform"]->is_null() ||
         is_a(object, "Mesh");
}

geometry::Body read_body(const Store& store, const Located& object) { return ShapeReader(store).read(object); }

}  // namespace bimq::speckle
