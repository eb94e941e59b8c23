#include "sources/ifc/decoder.hpp"

#include <fmt/core.h>

#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>
#include <map>

#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "schema/measures.hpp"

namespace bimq::ifc {

// How the numbers of one type become SI.
struct Decoder::Measure {
  const ValueType* type = &kUntyped;
  double scale = 1;
  double offset = 0;
  Flaws flaws;
};

struct Decoder::Caches {
  // The standard library's hash takes eight bytes at a step, and Boost 1.81's one.
  boost::unordered_flat_map<std::string_view, const Name*, std::hash<std::string_view>> names;
  boost::unordered_flat_map<std::string_view, const Measure*, std::hash<std::string_view>> project_measures;
  // By the text as it stands in the file, so that a name's escapes are decoded once.
  boost::unordered_flat_map<std::string_view, std::pair<const Name*, Flaws>, std::hash<std::string_view>> written_names;
  std::map<std::pair<const Measure*, uint64_t>, Measure> own_measures;
};

Decoder::Decoder(const Document& document, const ProjectUnits& units)
    : EntityReader(document, document.index()),
      document_(document),
      units_(units),
      writer_(document.arena()),
      caches_(std::make_unique<Caches>()) {}

Decoder::~Decoder() = default;

EntityReader& Decoder::geometry() {
  return geometry_ ? *geometry_ : geometry_.emplace(document_, document_.geometry_index());
}

std::string_view Decoder::text(const Parameter& parameter, Flaws& flaws) {
  if (parameter.is_null()) return {};
  const step::DecodedString decoded = parameter.string(storage_);
  if (decoded.has_legacy_bytes) flaws.add(Flaw::kLegacyEncoding);
  return writer_.text(decoded.text);
}

const Name* Decoder::name(const Parameter& parameter, Flaws& flaws) {
  auto found = caches_->written_names.find(parameter.raw());
  if (found == caches_->written_names.end()) {
    Flaws met;
    const Name* decoded = name(text(parameter, met));
    found = caches_->written_names.emplace(writer_.text(parameter.raw()), std::pair(decoded, met)).first;
  }
  flaws.add(found->second.second);
  return found->second.first;
}

const Name* Decoder::name(std::string_view text) {
  if (const auto found = caches_->names.find(text); found != caches_->names.end()) return found->second;
  const Name* interned = document_.names().intern(text);
  caches_->names.emplace(interned->text, interned);
  return interned;
}

Decoder::Measure Decoder::project_measure(std::string_view type_name) {
  const schema::Type* declared = document_.schema().find_type(schema::Term(type_name));
  ValueType type{.name = declared != nullptr ? declared->name : writer_.text(step::as_utf8(type_name))};
  Measure measure;
  if (const std::optional<schema::Dimension> dimension = schema::dimension_of(document_.schema(), type_name)) {
    const auto unit = units_.by_type.find(dimension->unit_type);
    type.unit = dimension->symbol;
    if (type.unit == "dB") {
      // A level is a logarithm: no factor applies.
    } else if (unit != units_.by_type.end()) {
      type.unit = unit->second.symbol;
      measure = {.scale = unit->second.scale, .offset = unit->second.offset};
    } else if (!type.unit.empty()) {
      measure.flaws.add(Flaw::kAssumedUnit);
    }
  }
  measure.type = writer_.store(type);
  return measure;
}

const Decoder::Measure& Decoder::measure(std::string_view type_name, std::optional<uint64_t> unit) {
  auto found = caches_->project_measures.find(type_name);
  if (found == caches_->project_measures.end()) {
    found = caches_->project_measures.emplace(writer_.text(type_name), writer_.store(project_measure(type_name))).first;
  }
  const Measure& project = *found->second;
  if (!unit) return project;

  const std::pair key(&project, *unit);
  if (const auto own = caches_->own_measures.find(key); own != caches_->own_measures.end()) return own->second;
  Measure own;
  ValueType type{.name = project.type->name};
  if (const std::optional<Unit> read = read_unit(*this, *unit)) {
    own = {.scale = read->scale, .offset = read->offset};
    type.unit = writer_.text(read->symbol);
  } else {
    own.flaws.add(Flaw::kUnknownUnit);
  }
  own.type = writer_.store(type);
  return caches_->own_measures.emplace(key, own).first->second;
}

Value Decoder::number(const Parameter& parameter, const Measure& measure, Flaws& flaws) {
  flaws.add(measure.flaws);
  if (measure.type->unit.empty()) {
    if (const std::optional<int64_t> whole = parameter.integer()) return Value::of_integer(*whole, *measure.type);
  }
  const double si = (parameter.real().value_or(NAN) * measure.scale) + measure.offset;
  if (std::isfinite(si)) return Value::of_real(round_stored(si), *measure.type);
  flaws.add(Flaw::kNonFinite);
  return Value::none(*measure.type);
}

Value Decoder::value(const Parameter& parameter, std::string_view declared_type, Flaws& flaws,
                     std::optional<uint64_t> unit) {
  using Kind = Parameter::Kind;
  if (parameter.is_null()) return {};
  // A type that the schema fixes wins over a redundant wrapper such as IFCREAL(2750.) in a length.
  const bool own_type = parameter.kind() == Kind::kTyped &&
                        (declared_type.empty() || measure(declared_type, std::nullopt).type->unit.empty());
  const std::string_view type_name = own_type ? parameter.type_name() : declared_type;
  const Parameter inner = parameter.untyped();
  const Measure& how = measure(type_name, unit);
  switch (inner.kind()) {
    case Kind::kString: return Value::of_text(text(inner, flaws), *how.type);
    case Kind::kNumber: return number(inner, how, flaws);
    case Kind::kBinary: return Value::of_text(writer_.text(step::as_utf8(inner.raw())), *how.type);
    case Kind::kEnumeration: {
      const std::string member = inner.enumeration();
      if (member == "T" || member == "TRUE") return Value::of_boolean(true, *how.type);
      if (member == "F" || member == "FALSE") return Value::of_boolean(false, *how.type);
      return Value::of_text(name(member == "U" ? "UNKNOWN" : member)->text, *how.type);
    }
    case Kind::kList:
    case Kind::kTyped: break;
    default: return Value::none(*how.type);
  }
  if (++depth_ > limits::kNesting) inner.fail("its values are nested too deeply");
  std::vector<Value> items;
  inner.for_each([&](const Parameter& item) {
    constexpr size_t kMostItems = 1'000'000;
    if (items.size() == kMostItems) inner.fail(fmt::format("a value is past the limit of {} items", kMostItems));
    items.push_back(value(item, inner.kind() == Kind::kList ? type_name : "", flaws, unit));
  });
  --depth_;
  return inner.kind() == Kind::kTyped && items.size() == 1
             ? items[0]
             : Value::of_items(Value::Kind::kList, writer_.copy<Value>(items));
}

Value Decoder::attribute(const Entity& entity, size_t position, Flaws& flaws) {
  const Parameter& parameter = entity.statement()[position];
  if (parameter.is_null() || parameter.kind() == Parameter::Kind::kReference) return {};
  if (parameter.kind() == Parameter::Kind::kList && parameter.raw().find('#') != std::string_view::npos &&
      parameter.raw().find('\'') == std::string_view::npos) {
    return {};
  }
  return value(parameter, entity.ifc_class().attribute(position).type, flaws);
}

Value Decoder::attribute(const Entity& entity, schema::Term name, Flaws& flaws) {
  return attribute(entity, entity.ifc_class().position_of(name), flaws);
}

}  // namespace bimq::ifc
