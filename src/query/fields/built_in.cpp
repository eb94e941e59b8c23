#include "query/fields/built_in.hpp"

#include <map>

#include "base/text.hpp"
#include "query/shapes/fields.hpp"
#include "query/spatial/fields.hpp"

namespace bimq {
namespace {

using Out = std::vector<Found>;

void add(Out& out, std::string_view text, Place place, Flaws flaws = {}) {
  if (!trim(text).empty()) out.push_back({.value = Value::of_text(text), .place = place, .flaws = flaws});
}

template <std::string_view Element::* kText>
void own(const View& view, ElementId element, Out& out) {
  add(out, view[element].*kText, view[element].place());
}

template <ElementId Element::* kOther, std::string_view Element::* kText = &Element::name>
void of_other(const View& view, ElementId element, Out& out) {
  if (view[element].*kOther != kNoElement) own<kText>(view, view[element].*kOther, out);
}

void class_name(const View& view, ElementId element, Out& out) {
  add(out, view[element].ifc_class->name, view[element].place());
}

void type_name(const View& view, ElementId element, Out& out) {
  const size_t before = out.size();
  of_other<&Element::type>(view, element, out);
  if (out.size() > before) return;
  own<&Element::object_type>(view, element, out);
  if (out.size() == before) return;
  out.back().set = kAttributesSet;
  out.back().name = "ObjectType";
}

void material(const View& view, ElementId element, Out& out) {
  for (const MaterialPart& part : view.materials(element)) add(out, part.name, part.material_place, part.flaws);
}

void groups(const View& view, ElementId member, bool zones, Out& out) {
  for (const Link& link : view.links(Relation::kGroups).to(member)) {
    const Element& group = view[link.from];
    if (zones ? group.is_a("IfcZone") : group.is_a("IfcSystem") && !group.is_a("IfcZone")) {
      add(out, group.name.empty() ? group.long_name : group.name, group.place());
    }
  }
}

void system(const View& view, ElementId element, Out& out) { groups(view, element, false, out); }

void zone(const View& view, ElementId element, Out& out) {
  groups(view, element, true, out);
  if (view[element].space != kNoElement) groups(view, view[element].space, true, out);
}

void classification(const View& view, ElementId element, Out& out) {
  for (const Classification& one : view.classifications(element)) {
    add(out, one.code.empty() ? one.name : one.code, one.place);
  }
}

constexpr auto kBuiltIns = std::to_array<BuiltIn>({
    {.name = "id", .find = own<&Element::id>, .also_called = "GlobalId"},
    {.name = "type", .find = class_name, .also_called = "class"},
    {.name = "name", .find = own<&Element::name>},
    {.name = "long_name", .find = own<&Element::long_name>},
    {.name = "description", .find = own<&Element::description>},
    {.name = "tag", .find = own<&Element::tag>},
    {.name = "object_type", .find = own<&Element::object_type>},
    {.name = "predefined_type", .find = own<&Element::predefined_type>},
    {.name = "type_name", .find = type_name},
    {.name = "family", .find = own<&Element::family>},
    {.name = "storey_name", .find = of_other<&Element::storey>, .also_called = "storey"},
    {.name = "space_name", .find = of_other<&Element::space>, .also_called = "space"},
    {.name = "space_long_name", .find = of_other<&Element::space, &Element::long_name>},
    {.name = "material", .find = material, .many = true},
    {.name = "system", .find = system, .many = true},
    {.name = "zone", .find = zone, .many = true},
    {.name = "classification", .find = classification, .many = true},

});

}  // namespace

std::span<const BuiltIn> built_ins() {
  static const std::vector<BuiltIn> kAll = [] {
    std::vector<BuiltIn> all;
    for (const std::span<const BuiltIn> some :
         {std::span<const BuiltIn>(kBuiltIns), spatial_fields(), geometry_fields()}) {
      all.insert(all.end(), some.begin(), some.end());
    }
    return all;
  }();
  return kAll;
}

const BuiltIn* find_built_in(std::string_view key) {
  static const auto kByKey = [] {
    std::map<std::string, const BuiltIn*, std::less<>> fields;
    for (const BuiltIn& field : built_ins())
      fields[name_key(field.name)] = fields[name_key(field.also_called)] = &field;
    fields.erase("");
    return fields;
  }();
  const auto found = kByKey.find(key);
  return found != kByKey.end() ? found->second : nullptr;
}

}  // namespace bimq
