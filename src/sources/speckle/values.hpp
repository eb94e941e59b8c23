#pragma once

#include <optional>
#include <vector>

#include "sources/draft/draft.hpp"
#include "sources/revit/measures.hpp"
#include "sources/speckle/store.hpp"

namespace bimq::speckle {

// Metres in the length unit of that name.
std::optional<double> metres_in(std::string_view unit);
// A number in the length unit of `object`, to the given power, in SI.
std::optional<double> in_si(const json::Value& number, const Node& object, int power = 1);
// The same for equal values, whatever their spacing and the order of their members.
uint64_t fingerprint(const json::Value& value);

// Turns JSON values into properties and sets.
class Values {
 public:
  Values(Draft& draft, Loader& loader) : draft_(draft), loader_(loader), measures_(draft) {}

  Place place(const Node& node);
  // Text, a number, a boolean, or a list of them.
  Value plain(const json::Value& value);
  // A length, area or volume, by its power.
  Value size(double si, int power);

  // A member that is a plain value, a {name, value, units}, or an object of more, which are named "Outer.Inner".
  void add(const Node& member, std::vector<Property>& properties, const std::string& prefix = {});
  [[nodiscard]] std::vector<Property> all_of(const Node& object);
  // Unless there are no properties.
  void attach(Draft::Handle element, std::string_view name, const Node& object, std::span<const Property> properties,
              PropertySet::Kind kind = PropertySet::Kind::kProperties);
  // Each member of `sets` as a set of its name.
  void attach_each(Draft::Handle element, const Node& sets, PropertySet::Kind kind = PropertySet::Kind::kProperties);

 private:
  bool add_parameter(const Node& parameter, std::string_view key, std::vector<Property>& properties,
                     const std::string& prefix);

  Draft& draft_;
  Loader& loader_;
  revit::Measures measures_;
};

}  // namespace bimq::speckle
