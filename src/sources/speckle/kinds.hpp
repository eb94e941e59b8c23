#pragma once

#include <string_view>

#include "sources/revit/vocabulary.hpp"
#include "sources/speckle/node.hpp"

namespace bimq::speckle {

// What an object is to a building.
enum class Role : uint8_t {
  kContainer,  // A collection, or anything else that may hold objects.
  kOther,      // A view, curve, material or chunk.
  kGeometry,   // A mesh or solid, which is an element only if no element holds it.
  kProject,
  kLevel,
  kType,
  kElement,
  kIfcElement,
};

struct Identity {
  Role role = Role::kContainer;
  revit::Kind kind;
  std::string_view native_class;
};

Identity identify(const Node& object);
// Whether a step of the object's chain of types, such as "Objects.Geometry.Mesh", has this last word.
bool is_a(const Node& object, std::string_view word);
// Members that are about the serialised object, and not about the building.
bool is_bookkeeping(std::string_view key);

}  // namespace bimq::speckle
