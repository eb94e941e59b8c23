#include "sources/ifc/written_values.hpp"

#include <algorithm>

#include "base/limits.hpp"

namespace bimq::ifc {
namespace {

Datum plain_value(const Parameter& value) {
  switch (value.kind()) {
    case Parameter::Kind::kString: return value.string();
    case Parameter::Kind::kBinary: return step::as_utf8(value.raw());
    case Parameter::Kind::kNumber:
      return value.raw().find('.') == std::string_view::npos && value.integer() ? Datum(value.integer())
                                                                                : Datum(value.real());
    case Parameter::Kind::kEnumeration: break;
    default: return {};
  }
  const std::string member = value.enumeration();
  if (member == "T" || member == "TRUE") return true;
  if (member == "F" || member == "FALSE") return false;
  return member == "U" ? "UNKNOWN" : step::as_utf8(member);
}

WrittenValue written(const Parameter& value, const schema::Schema& schema, int depth) {
  if (depth > limits::kNesting) value.fail("its values are nested too deeply");
  WrittenValue made;
  if (value.kind() == Parameter::Kind::kTyped) {
    made = written(value.untyped(), schema, depth + 1);
    const schema::Type* type = schema.find_type(schema::Term(value.type_name()));
    made.type = type != nullptr ? std::string(type->name) : step::as_utf8(value.type_name());
  } else if (value.kind() == Parameter::Kind::kList) {
    made.kind = WrittenValue::Kind::kList;
    value.for_each([&](const Parameter& item) { made.items.push_back(written(item, schema, depth + 1)); });
  } else if (const std::optional<uint64_t> ref = value.reference()) {
    made.kind = WrittenValue::Kind::kReference;
    made.ref = *ref;
  } else {
    made.plain = plain_value(value);
  }
  return made;
}

}  // namespace

std::vector<Statement::Attribute> written_attributes(const Entity& entity, const schema::Schema& schema) {
  const schema::Class& ifc_class = entity.ifc_class();
  std::vector<Statement::Attribute> all;
  for (size_t at = 0; at < std::max(ifc_class.attribute_count(), entity.statement().size()); ++at) {
    all.push_back(
        {.name = at < ifc_class.attribute_count() ? std::string(ifc_class.attribute(at).name) : std::to_string(at + 1),
         .value = written(entity.statement()[at], schema, 0)});
  }
  return all;
}

}  // namespace bimq::ifc
