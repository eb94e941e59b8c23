#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "model/element.hpp"
#include "model/material.hpp"

namespace bimq {

class Model;

// A statement that is no element: a material, a person, a relationship.
struct Resource {
  Element record;     // Its class and place, and any GlobalId and name.
  PropertySets sets;  // Its attributes come first.
  std::span<const Classification> classifications;
};

// What an IFC file states and the format-neutral Model folds away. Only a check against IDS, whose rules are in IFC's
// own terms, has use for it. A Model that has any of it is also a Details. Any thread may call.
class Details {
 public:
  enum class Text : uint8_t {
    kBroaderCodes,  // Of a classification reference, nearest first.
    kOwnCategory,   // Of a layer, constituent or profile, as against its material's.
    kSetName,       // Of a predefined set, which Model calls by its class.
    kMemberName,    // Of a member of a complex property, which Model calls "Complex.Member".
    kReferenceName  // Of a property whose value is a reference.
  };
  static constexpr size_t kTextKinds = 5;
  static constexpr size_t kMostResources = 1'000'000;

  // One that has nothing, for a model that is no Details.
  static const Details& of(const Model& model);

  Details() = default;
  Details(const Details&) = delete;
  Details& operator=(const Details&) = delete;
  virtual ~Details() = default;

  // Of just this class, by ref. Each call decodes them anew into the model's memory, so keep the result.
  [[nodiscard]] virtual std::vector<Resource> resources(schema::Term /*ifc_class*/) const { return {}; }
  // Empty if the statement is not of that kind.
  [[nodiscard]] virtual std::span<const std::string_view> texts(Text /*kind*/, uint64_t /*ref*/) const { return {}; }
};

}  // namespace bimq
