#pragma once

#include <atomic>
#include <memory>
#include <span>

#include "geometry/measures.hpp"
#include "model/hierarchy.hpp"
#include "sources/ifc/elements.hpp"

namespace bimq::ifc {

class ShapeReader;

// Builds elements' bodies, and keeps their measures but not their meshes.
class ShapeStore {
 public:
  ShapeStore(const Decoding& decoding, const ElementTable& table, const Links& openings, const Links& parts);
  ~ShapeStore();

  void load(std::span<const ElementId> elements) const;
  [[nodiscard]] const geometry::Measures& measures(ElementId element) const;
  [[nodiscard]] geometry::Body body(ElementId element) const;

 private:
  struct Builder;

  [[nodiscard]] geometry::Body build(ShapeReader& reader, Decoder& decoder, ElementId element) const;
  void cut_openings(ShapeReader& reader, Decoder& decoder, ElementId element, geometry::Body& body) const;

  const Decoding& decoding_;
  const ElementTable& table_;
  const Links& openings_;
  const Links& parts_;
  Pool<Builder> builders_;
  mutable std::vector<std::atomic<const geometry::Measures*>> measured_;
};

}  // namespace bimq::ifc
