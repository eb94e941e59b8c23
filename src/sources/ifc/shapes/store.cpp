#include "sources/ifc/shapes/store.hpp"

#include <algorithm>

#include "base/activity.hpp"
#include "base/error.hpp"
#include "base/limits.hpp"
#include "geometry/boolean.hpp"
#include "sources/ifc/shapes/reader.hpp"

namespace bimq::ifc {
namespace {

using geometry::Body;
using geometry::Status;

// Why `work` failed, if it did. One bad shape must not cost the answer about all the others.
template <typename Work>
std::optional<std::string_view> failure_of(Work work) {
  try {
    work();
    return std::nullopt;
  } catch (const Unbuildable& failure) {
    return failure.reason;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::kInput) throw;
    return "one of its statements is malformed";
  }
}

}  // namespace

struct ShapeStore::Builder {
  explicit Builder(const Decoding& decoding) : reader(decoding) {}

  ShapeReader reader;
  // An element's figures are worked out one after another, and each asks for its body.
  ElementId last = kNoElement;
  Body body;
};

ShapeStore::ShapeStore(const Decoding& decoding, const ElementTable& table, const Links& openings, const Links& parts)
    : decoding_(decoding), table_(table), openings_(openings), parts_(parts), measured_(table.elements.size()) {
  static_cast<void>(decoding.document.geometry_index());  // Now, on all threads, and not inside one of them.
}

ShapeStore::~ShapeStore() = default;

void ShapeStore::load(std::span<const ElementId> elements) const {
  std::vector<ElementId> wanted;
  std::ranges::copy_if(elements, std::back_inserter(wanted),
                       [&](ElementId id) { return measured_[id].load(std::memory_order_acquire) == nullptr; });
  // In file order, neighbours share pages and mapped shapes.
  std::ranges::sort(wanted, {}, [&](ElementId id) { return uint64_t{table_.statements[id]->entry.offset}; });
  const size_t grain = std::clamp<size_t>(wanted.size() / 64, 4, 256);
  parallel_for(wanted.size(), grain, [&](size_t begin, size_t end) {
    decoding_.with_decoder([&](Decoder& decoder) {
      const auto measure_all = [&](Builder& builder) {
        for (const ElementId element : std::span(wanted).subspan(begin, end - begin)) {
          Activity::checkpoint();
          measured_[element].store(decoder.writer().store(measure(build(builder.reader, decoder, element))),
                                   std::memory_order_release);
        }
      };
      builders_.lend(measure_all, decoding_);
    });
    Activity::report("measuring", static_cast<double>(end) / static_cast<double>(wanted.size()));
  });
}

const geometry::Measures& ShapeStore::measures(ElementId element) const {
  if (measured_[element].load(std::memory_order_acquire) == nullptr) load({&element, 1});
  return *measured_[element].load(std::memory_order_acquire);
}

Body ShapeStore::body(ElementId element) const {
  Body built;
  const auto find_or_build = [&](Builder& builder) {
    if (builder.last != element) {
      decoding_.with_decoder([&](Decoder& decoder) { builder.body = build(builder.reader, decoder, element); });
      builder.last = element;
    }
    built = builder.body;
  };
  builders_.lend(find_or_build, decoding_);
  return built;
}

Body ShapeStore::build(ShapeReader& reader, Decoder& decoder, ElementId element) const {
  Body body;
  if (!table_.elements[element].is_a("IfcProduct")) return body;
  reader.begin_shape();
  const auto unbuilt = failure_of([&] {
    Entity product;
    table_.load(decoder, element, product);
    body.gross = read_body_items(reader, product["Representation"]);
    if (!body.gross.empty()) body.frame = reader.object_placement(product["ObjectPlacement"]);
    for (const Instance& instance : body.gross) reader.spend(instance.solid->mesh.points.size() / 4);
  });
  if (unbuilt) return {.quality = {Status::kUnsupported, *unbuilt}};
  if (body.gross.empty()) return body;

  body.quality = {};
  body.net = body.gross;
  const auto uncut = failure_of([&] { cut_openings(reader, decoder, element, body); });
  body.has_net = !uncut;
  if (uncut) {
    body.net = body.gross;
    body.quality = {Status::kUnsupported, decoder.name(fmt::format("an opening could not be cut: {}", *uncut))->text};
  }
  return body;
}

void ShapeStore::cut_openings(ShapeReader& reader, Decoder& decoder, ElementId element, Body& body) const {
  std::vector<Solid> cutters;
  const Transform to_host = body.frame.inverse();
  // The opening of a wall that is built of parts goes through those.
  for (int depth = 0; depth < limits::kNesting && table_.elements[element].is_a("IfcElement"); ++depth) {
    for (const Link& link : openings_.from(element)) {
      Entity opening;
      table_.load(decoder, link.to, opening);
      const std::vector<Instance> items = read_body_items(reader, opening["Representation"]);
      const Transform placement = to_host * reader.object_placement(opening["ObjectPlacement"]);
      for (const Instance& item : items) cutters.push_back(Instance{item.solid, placement * item.placement}.placed());
    }
    const auto is_ours = [&](const Link& link) { return link.from == element; };
    if (std::ranges::any_of(openings_.broken(), is_ours)) throw Unbuildable{"it is missing from the file"};
    const std::span<const Link> wholes = parts_.to(element);
    if (wholes.empty()) break;
    element = wholes[0].from;
  }
  if (cutters.empty()) return;
  for (Instance& instance : body.net) {
    instance = {.solid =
                    std::make_shared<Solid>(combine(instance.placed(), geometry::Operation::kDifference, cutters))};
  }
}

}  // namespace bimq::ifc
