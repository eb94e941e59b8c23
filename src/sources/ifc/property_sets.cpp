#include "sources/ifc/property_sets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>

#include "base/limits.hpp"

namespace bimq::ifc {
namespace {

class SetBuilder {
 public:
  SetBuilder(Decoder& decoder, const Entity& definition)
      : decoder_(decoder), definition_(definition), set_{.place = definition.place()} {
    properties_.clear();
  }

  PropertySet& set() { return set_; }

  void add_members(const Parameter& members, const std::string& prefix = {}) {
    Entity member;
    members.for_each([&](const Parameter& reference) {
      if (++visited_ > limits::kPropertiesPerSet)
        definition_.statement().fail(
            fmt::format("it has more properties than the limit of {}", limits::kPropertiesPerSet));
      if (!decoder_.load(reference, member) || !add_member(member, prefix)) set_.flaws.add(Flaw::kMissingReference);
    });
  }

  void add_attributes(size_t first) {
    const schema::Class& ifc_class = definition_.ifc_class();
    for (size_t position = first; position < ifc_class.attribute_count(); ++position) {
      Property property{.ref = set_.place.ref, .line = set_.place.line};
      property.value = decoder_.attribute(definition_, position, property.flaws);
      if (property.value.kind() == Value::Kind::kNone && !property.flaws.any()) continue;
      property.name = decoder_.name(ifc_class.attribute(position).name);
      add(property);
    }
  }

  // Of several properties with one name, only the last stays.
  static void drop_overridden() {
    boost::unordered_flat_map<const Name*, size_t> counts;
    for (const Property& property : properties_) ++counts[property.name];
    std::erase_if(properties_, [&](const Property& property) { return --counts[property.name] > 0; });
  }

  const PropertySet* finish() {
    set_.properties = decoder_.writer().copy<Property>(properties_);
    return decoder_.writer().store(set_);
  }

 private:
  static void add(Property& property) {
    property.unfilled = is_unfilled(property.value, *property.name);
    properties_.push_back(property);
  }

  // False if it is no property.
  bool add_member(const Entity& member, const std::string& prefix) {
    Property property{.ref = member.place().ref, .line = member.place().line};
    const Parameter& name = member["Name"];
    property.name = prefix.empty() ? decoder_.name(name, property.flaws) : decoder_.name(prefix + name.string());
    if (member.is("IfcPropertySingleValue")) {
      property.value = decoder_.value(member["NominalValue"], "", property.flaws, member["Unit"].reference());
    } else if (member.is_a("IfcPhysicalSimpleQuantity")) {
      property.value = quantity(member, property.flaws);
    } else if (member.is("IfcComplexProperty") || member.is("IfcPhysicalComplexQuantity")) {
      add_complex(member, std::string(property.name->text) + ".");
      return true;
    } else if (member.is_a("IfcSimpleProperty")) {
      property.value = compound_value(member, property.flaws);
    } else {
      return false;
    }
    add(property);
    return true;
  }

  void add_complex(const Entity& complex, const std::string& prefix) {
    if (std::ranges::count(open_, complex.place().ref) > 0) return set_.flaws.add(Flaw::kCycle);
    if (open_.size() == limits::kNesting) complex.statement().fail("complex properties are nested too deeply");
    open_.push_back(complex.place().ref);
    add_members(complex.either("HasProperties", "HasQuantities"), prefix);
    open_.pop_back();
  }

  Value quantity(const Entity& member, Flaws& flaws) {
    const schema::Class& ifc_class = member.ifc_class();
    if (ifc_class.own_attributes.empty()) return {};
    const size_t position = ifc_class.inherited_count;  // LengthValue, AreaValue and so on.
    if (member.statement()[position + 1].kind() == Parameter::Kind::kNumber) {
      member.statement().fail("a second number follows its value (a decimal comma?)");
    }
    return decoder_.value(member.statement()[position], ifc_class.own_attributes[0].type, flaws,
                          member["Unit"].reference());
  }

  Value compound_value(const Entity& member, Flaws& flaws) {
    const auto read = [&](schema::Term values, const Parameter& unit) {
      return decoder_.value(member[values], "", flaws, unit.reference());
    };
    Entity other;
    if (member.is("IfcPropertyEnumeratedValue")) {
      const bool listed = decoder_.load(member["EnumerationReference"], other);
      return read("EnumerationValues", listed ? other["Unit"] : Parameter::null());
    }
    if (member.is("IfcPropertyListValue")) return read("ListValues", member["Unit"]);
    if (member.is("IfcPropertyBoundedValue")) {
      const Parameter unit = member["Unit"];
      const std::array bounds = {read("LowerBoundValue", unit), read("UpperBoundValue", unit),
                                 read("SetPointValue", unit)};
      return Value::of_items(Value::Kind::kRange, decoder_.writer().copy<Value>(bounds));
    }
    if (member.is("IfcPropertyTableValue")) {
      return table(read("DefiningValues", member["DefiningUnit"]), read("DefinedValues", member["DefinedUnit"]));
    }
    const Parameter target = member["PropertyReference"];
    if (!decoder_.load(target, other)) {
      if (!target.is_null()) flaws.add(Flaw::kMissingReference);
      return {};
    }
    const std::string_view name = decoder_.text(other.either("Name", "FamilyName"), flaws);
    if (!name.empty() && !other.is_a("IfcRoot")) return Value::of_text(name);
    return Value::of_text(decoder_.writer().text(fmt::format("{} {}", other.ifc_class().name, target.raw())));
  }

  Value table(const Value& defining, const Value& defined) {
    std::vector<Value> pairs;
    const auto cell = [](const Value& column, size_t row) {
      return row < column.items().size() ? column.items()[row] : Value();
    };
    for (size_t row = 0; row < std::max(defining.items().size(), defined.items().size()); ++row) {
      const std::array pair = {cell(defining, row), cell(defined, row)};
      pairs.push_back(Value::of_items(Value::Kind::kList, decoder_.writer().copy<Value>(pair)));
    }
    const std::string units = fmt::format("{}, {}", defining.unit(), defined.unit());
    const ValueType type{.name = defined.type().name, .unit = units == ", " ? "" : decoder_.writer().text(units)};
    return Value::of_items(Value::Kind::kList, decoder_.writer().copy<Value>(pairs)).as(*decoder_.writer().store(type));
  }

  // Kept from set to set for its capacity. Sets do not nest, so a thread builds one at a time.
  static inline thread_local std::vector<Property> properties_;

  Decoder& decoder_;
  const Entity& definition_;
  PropertySet set_;
  std::vector<uint64_t> open_;  // The complex properties being read.
  size_t visited_ = 0;
};

}  // namespace

const PropertySet* decode_set(Decoder& decoder, const Entity& definition) {
  SetBuilder builder(decoder, definition);
  PropertySet& set = builder.set();
  set.name = decoder.name(definition["Name"], set.flaws);
  if (definition.is("IfcPropertySet")) {
    builder.add_members(definition["HasProperties"]);
  } else if (definition.is("IfcElementQuantity")) {
    set.kind = PropertySet::Kind::kQuantities;
    builder.add_members(definition["Quantities"]);
  } else if (const Parameter members = definition.either("Properties", "ExtendedProperties"); !members.is_null()) {
    builder.add_members(members);
  } else if (Entity shared; definition.is("IfcRelOverridesProperties") &&
                            decoder.load(definition["RelatingPropertyDefinition"], shared)) {
    set.name = decoder.name(shared["Name"], set.flaws);
    builder.add_members(shared["HasProperties"]);
    builder.add_members(definition["OverridingProperties"]);
    SetBuilder::drop_overridden();
  } else if (definition.is_a("IfcPropertySetDefinition") || definition.is_a("IfcMaterialProperties")) {
    // A predefined set goes by its class: exporters put the type's name, or nothing, in its Name.
    set.name = decoder.name(definition.ifc_class().name);
    builder.add_attributes(definition.is_a("IfcRoot") ? definition.ifc_class().position_of("Description") + 1 : 0);
  } else {
    set.flaws.add(Flaw::kMissingReference);
  }
  return builder.finish();
}

const PropertySet* decode_attributes(Decoder& decoder, const Entity& element) {
  SetBuilder builder(decoder, element);
  builder.set().name = decoder.name(kAttributesSet);
  builder.set().kind = PropertySet::Kind::kAttributes;
  builder.add_attributes(element.is_a("IfcObjectDefinition") ? element.ifc_class().position_of("Name") : 0);
  return builder.finish();
}

const PropertySet* missing_set(Decoder& decoder, Place place) {
  PropertySet set{.name = decoder.name(""), .place = place};
  set.flaws.add(Flaw::kMissingReference);
  return decoder.writer().store(set);
}

}  // namespace bimq::ifc
