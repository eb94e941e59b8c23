#include "sources/draft/draft.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "schema/measures.hpp"

namespace bimq {

const schema::Class* ifc_class_named(std::string_view name) {
  return schema::Schema::of(schema::Version::kIfc4).find_class_in_any_release(schema::Term(name));
}

Draft::Draft(std::shared_ptr<const Bytes> file, std::string format, std::string_view id_kind,
             const Repertoire& repertoire)
    : facts{.name = file->name(),
            .format = std::move(format),
            .repertoire = &repertoire,
            .schema = &schema::Schema::of(schema::Version::kIfc4),
            .id_kind = id_kind,
            .header = Datum::object(),
            .units = Datum::object(),
            .bytes = file->size()},
      quote([file = std::move(file)](Extent extent) {
        return file->slice(extent.offset, std::min<uint64_t>(extent.length, limits::kCitedBytes + 1));
      }) {}

Place Draft::record(uint64_t line, Extent extent) {
  if (line > UINT32_MAX) throw Error(ErrorKind::kInput, "the file is past the limit on lines", facts.name);
  extents_.push_back(extent);
  return {extents_.size(), static_cast<uint32_t>(line)};
}

const Name* Draft::name(std::string_view text) {
  const size_t cheap_hash = text.empty() ? 0
                                         : (text.size() * 61) + (static_cast<uint8_t>(text.front()) * size_t{7}) +
                                               static_cast<uint8_t>(text.back());
  const Name*& recent = recent_names_.at(cheap_hash % recent_names_.size());
  if (recent != nullptr && recent->text == text) return recent;
  if (const auto found = names_.find(text); found != names_.end()) return recent = found->second;
  recent = name_table_.intern(text);
  names_.emplace(recent->text, recent);
  return recent;
}

const ValueType& Draft::value_type(std::string_view ifc_type, std::string_view unit) {
  const ValueType*& type = value_types_[{name(ifc_type), name(unit)}];
  if (type == nullptr) {
    const std::optional<schema::Dimension> dimension = schema::dimension_of(*facts.schema, ifc_type);
    type = writer_.store(
        ValueType{name(ifc_type)->text, unit.empty() && dimension ? dimension->symbol : name(unit)->text});
  }
  return *type;
}

Draft::Handle Draft::add(schema::Term ifc_class, std::string_view id, Place place, std::string_view native_class) {
  const schema::Class* found = facts.schema->find_class_in_any_release(ifc_class);
  entries_.push_back(
      {.element = {.id = text(trim(id).empty() ? fmt::format("#{}", place.ref) : id),
                   .ifc_class = found != nullptr ? found : facts.schema->find_class("IfcBuildingElementProxy"),
                   .ref = place.ref,
                   .line = place.line},
       .native_class = name(native_class)->text});
  return static_cast<Handle>(entries_.size() - 1);
}

Property Draft::property(std::string_view name, Value value, Place place) {
  const Name* interned = this->name(name);
  return {.name = interned,
          .value = value,
          .ref = place.ref,
          .line = place.line,
          .unfilled = is_unfilled(value, *interned)};
}

const PropertySet* Draft::make_set(std::string_view name, std::span<const Property> properties, Place place,
                                   PropertySet::Kind kind) {
  return writer_.store(
      PropertySet{.name = this->name(name), .properties = keep(properties), .place = place, .kind = kind});
}

void Draft::classify(Handle element, const Classification& classification) {
  entries_[element].classifications.push_back(classification);
}

void Draft::link(Relation relation, Handle from, Handle to, Place place, Link::Side side) {
  links_.at(static_cast<size_t>(relation)).push_back({from, to, place, side});
}

}  // namespace bimq
