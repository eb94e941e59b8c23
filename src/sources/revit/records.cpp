#include "sources/revit/records.hpp"

#include <array>

#include "base/error.hpp"
#include "base/numbers.hpp"

namespace bimq::revit {
namespace {

using JsonKind = json::Value::Kind;

}  // namespace

void RecordReader::reject(const json::Value& value, std::string_view cause) {
  throw Error(ErrorKind::kInput, std::string(cause), bimq::place_of(draft_.facts.name, walker_.line_of(value)));
}

const json::Value& RecordReader::member(const json::Value& object, std::string_view key, JsonKind kind) {
  constexpr std::array kNames = {"null", "true or false", "a number", "text", "a list", "an object"};
  if (!object.is_object()) reject(object, "an element, parameter or material must be an object");
  const json::Value& value = object[key];
  if (value.is_null() || value.kind() == kind) return value;
  reject(value, fmt::format("\"{}\" must be {}", key, kNames.at(static_cast<size_t>(kind))));
}

std::string_view RecordReader::text(const json::Value& object, std::string_view key) {
  return member(object, key, JsonKind::kString).text();
}

Property RecordReader::read_parameter(const json::Value& parameter) {
  const std::string_view name = text(parameter, "name");
  if (name.empty()) reject(parameter, "this parameter has no \"name\"");
  const Place place = place_of(parameter);
  const json::Value& given = parameter["value"];
  const std::string_view unit = text(parameter, "unit");
  Value value;
  Flaws flaws;
  if (given.is_string()) {
    value = Value::of_text(draft_.text(given.text()));
  } else if (const std::optional<bool> flag = given.boolean()) {
    value = Value::of_boolean(*flag);
  } else if (const std::optional<double> number = given.number()) {
    const std::optional<int64_t> whole = unit.empty() ? parse_integer(given.written()) : std::nullopt;
    value = unit.empty() ? Value::of_real(round_stored(*number)) : measures_.in_si(*number, unit, flaws);
    if (whole) value = Value::of_integer(*whole);
  } else if (!given.is_null()) {
    reject(given, "a parameter's \"value\" must be text, a number, true, false or null");
  }
  const std::string_view settled = settle_built_in(text(parameter, "built_in"), name, value);
  Property property = draft_.property(settled, value, place);
  property.flaws = flaws;
  return property;
}

MaterialParts RecordReader::read_materials(const json::Value& list) {
  double volume = 0;
  for (const json::Value& one : list) volume += member(one, "volume_m3", JsonKind::kNumber).number().value_or(0);
  std::vector<MaterialPart> parts;
  for (const json::Value& one : list) {
    MaterialPart part{.name = draft_.name(text(one, "name"))->text, .place = place_of(one)};
    if (!part.name.empty()) part.material_place = part.place;
    const std::optional<double> own_volume = one["volume_m3"].number();
    if (const std::optional<double> thickness = member(one, "thickness_m", JsonKind::kNumber).number()) {
      part.role = MaterialPart::Role::kLayer;
      part.thickness = round_stored(*thickness);
    } else if (list.size() > 1) {
      part.role = MaterialPart::Role::kConstituent;
      if (own_volume && volume > 0) part.fraction = round_stored(*own_volume / volume);
    }
    parts.push_back(part);
  }
  return draft_.keep<MaterialPart>(parts);
}

Draft::Handle RecordReader::read(const json::Value& record, Role role) {
  const std::string_view unique_id = text(record, "unique_id");
  if (unique_id.empty()) reject(record, "this element has no \"unique_id\"");
  const Place place = place_of(record);
  const Name* category = draft_.name(text(record, "category"));
  const auto [known, is_new] = kinds_.try_emplace(category);
  if (is_new) known->second = kind_of(category->text).value_or(generic_kind());
  const Kind& kind = known->second;
  const schema::Term term = (role == Role::kType ? kind.type : kind.occurrence)->term;
  const Draft::Handle handle =
      draft_.add(role == Role::kProject ? "IfcProject" : term, unique_id, place, category->text);

  Element& element = draft_[handle];
  element.predefined_type = kind.predefined_type;
  element.family = draft_.name(text(record, "family"))->text;
  element.name = draft_.text(text(record, "name"));
  if (const std::string_view number = text(record, "number"); !number.empty()) {
    element.long_name = std::exchange(element.name, draft_.text(number));
  }
  if (const std::optional<double> elevation = member(record, "elevation_m", JsonKind::kNumber).number()) {
    draft_.set_elevation(handle, round_stored(*elevation));
  }
  draft_.add_attribute(handle, draft_.property("UniqueId", Value::of_text(element.id), place));
  for (const json::Value& group : member(record, "parameters", JsonKind::kObject)) {
    if (!group.is_array()) reject(group, "a group of parameters must be a list");
    const Place group_place = place_of(group);
    properties_.clear();
    for (const json::Value& parameter : group) properties_.push_back(read_parameter(parameter));
    draft_.attach(handle, draft_.make_set(group.key(), properties_, group_place));
  }
  draft_.set_materials(handle, read_materials(member(record, "materials", JsonKind::kArray)));
  return handle;
}

}  // namespace bimq::revit
