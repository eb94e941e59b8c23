#include "sources/ifc/elements.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "model/hierarchy.hpp"
#include "schema/global_id.hpp"

namespace bimq::ifc {
namespace {

constexpr std::string_view kUserDefined = "USERDEFINED";
constexpr std::string_view kNotDefined = "NOTDEFINED";

using schema::is_global_id;

// Whether a statement of unknown class, read as an element, has an id and a placement or shape where a product does.
bool looks_like_product(const Entity& entity) {
  const auto is_link = [&](schema::Term name) { return entity[name].is_null() || entity[name].reference(); };
  return entity.statement().size() > entity.ifc_class().position_of("Representation") &&
         is_global_id(entity["GlobalId"].string()) && is_link("ObjectPlacement") && is_link("Representation") &&
         entity["ObjectType"].kind() != Parameter::Kind::kList;
}

void read_predefined_type(Decoder& decoder, const Entity& entity, Element& element) {
  const Parameter declared = entity.either("PredefinedType", "ShapeType");
  if (declared.is_null()) return;
  element.predefined_type = decoder.name(declared.enumeration())->text;
  element.user_defined_type = element.predefined_type == kUserDefined;
  if (!element.user_defined_type) return;
  std::string_view label = element.object_type;
  for (const schema::Term name : std::to_array<schema::Term>({"ElementType", "ProcessType", "ResourceType"})) {
    if (label.empty()) label = decoder.text(entity[name], element.flaws);
  }
  if (!label.empty()) element.predefined_type = label;
}

// Leaves the class null if the statement is no element after all.
Element read_element(Decoder& decoder, Entity& entity, const Vocabulary& vocabulary) {
  Element element{.ref = entity.place().ref, .line = entity.place().line};
  if (!entity.ifc_class().in_a_schema) {
    entity.read_as(vocabulary.as_element(entity.ifc_class()));
    if (!looks_like_product(entity)) return element;
    element.flaws.add(Flaw::kUnknownClass);
  }
  element.ifc_class = &entity.ifc_class();
  element.id = decoder.text(entity["GlobalId"], element.flaws);
  element.name = decoder.text(entity["Name"], element.flaws);
  element.long_name = decoder.text(entity["LongName"], element.flaws);
  element.description = decoder.text(entity["Description"], element.flaws);
  element.tag = decoder.text(entity["Tag"], element.flaws);
  element.object_type = decoder.text(entity["ObjectType"], element.flaws);
  read_predefined_type(decoder, entity, element);
  if (!is_global_id(element.id)) element.flaws.add(Flaw::kInvalidId);
  if (trim(element.id).empty()) element.id = decoder.writer().text(fmt::format("#{}", element.ref));
  return element;
}

// An id's first bytes as a number, so that most comparisons follow no pointer.
struct SortKey {
  uint64_t high = 0;
  uint64_t low = 0;
  uint32_t position = 0;
};

SortKey sort_key(std::string_view id, size_t position) {
  const auto bytes_from = [&](size_t first) {
    uint64_t packed = 0;
    for (size_t at = first; at < first + 8; ++at) {
      packed = (packed << 8U) | (at < id.size() ? static_cast<unsigned char>(id[at]) : 0U);
    }
    return packed;
  };
  return {.high = bytes_from(0), .low = bytes_from(8), .position = static_cast<uint32_t>(position)};
}

// Moves the element that order[i] names to position i. In place: a second table would be as large again.
void rearrange(std::span<Element> elements, std::span<SortKey> order) {
  for (uint32_t start = 0; start < order.size(); ++start) {
    if (order[start].position == start) continue;
    const Element first = elements[start];
    for (uint32_t at = start; order[at].position != at;) {
      const uint32_t from = std::exchange(order[at].position, at);
      elements[at] = from == start ? first : elements[from];
      at = from;
    }
  }
}

// Revit names an occurrence "Family:Type:1234", and from IFC4 on a type "Family:Type".
std::string_view revit_family(std::string_view name, bool is_type) {
  const size_t first = name.find(':');
  if (first == std::string_view::npos) return {};
  const size_t last = name.rfind(':');
  const bool numbered = last > first && last + 1 < name.size() && std::ranges::all_of(name.substr(last + 1), is_digit);
  return is_type || numbered ? name.substr(0, first) : std::string_view();
}

}  // namespace

ElementTable::ElementTable(const Decoding& decoding) {
  const std::vector<const step::Listed*> listed = decoding.document.listed_where(
      [](const schema::Class& ifc_class) { return !ifc_class.in_a_schema || ifc_class.is_a("IfcObjectDefinition"); });
  const std::span<Element> read = decoding.document.arena().make_room<Element>(listed.size());
  const std::span<Numbered> numbered = decoding.document.arena().make_room<Numbered>(listed.size());
  std::vector<SortKey> order(listed.size());
  decoding.for_each(listed.size(), Decoding::kGrain, [&](Decoder& decoder, size_t at) {
    Entity entity;
    decoder.load(*listed[at], entity);
    std::construct_at(&read[at], read_element(decoder, entity, decoding.document.vocabulary()));
    order[at] = sort_key(read[at].id, at);
    numbered[at] = {.id = read[at].ref, .element = kNoElement};
  });
  parallel_sort(order.begin(), order.end(), [&](const SortKey& a, const SortKey& b) {
    if (a.high != b.high) return a.high < b.high;
    if (a.low != b.low) return a.low < b.low;
    const Element& first = read[a.position];
    const Element& second = read[b.position];
    return std::tie(first.id, first.ref, a.position) < std::tie(second.id, second.ref, b.position);
  });
  const auto others = std::ranges::stable_partition(
      order, [&](const SortKey& key) { return key.high != 0 || read[key.position].ifc_class != nullptr; });
  statements.resize(order.size() - others.size());
  for (ElementId id = 0; id < statements.size(); ++id) {
    statements[id] = listed[order[id].position];
    numbered[order[id].position].element = id;
  }
  rearrange(read, order);
  elements = read.first(statements.size());
  flag_duplicate_ids(elements);

  index_refs(decoding.document, numbered);
}

void ElementTable::index_refs(const Document& document, std::span<Numbered> in_file_order) {
  const std::span<const step::Entry> ambiguous = document.index().ambiguous();
  const auto dropped = std::ranges::remove_if(in_file_order, [&](const Numbered& one) {
    return one.element == kNoElement || std::ranges::binary_search(ambiguous, one.id, {}, &step::Entry::id);
  });
  const std::span<Numbered> kept(in_file_order.begin(), dropped.begin());
  const auto by_id = [](const Numbered& a, const Numbered& b) { return a.id < b.id; };
  if (!std::ranges::is_sorted(kept, by_id)) parallel_sort(kept.begin(), kept.end(), by_id);
  by_ref_ = step::Run<Numbered>(kept, document.arena());
}

void ElementTable::inherit_from_types(bool from_revit) const {
  parallel_for(elements.size(), 4 * Decoding::kGrain, [&](size_t begin, size_t end) {
    for (Element& element : elements.subspan(begin, end - begin)) {
      element.family = revit_family(element.name, from_revit && element.is_a("IfcTypeObject"));
    }
  });
  for (Element& element : elements) {
    if (element.type == kNoElement) continue;
    const Element& type = elements[element.type];
    if (element.family.empty()) element.family = type.family;
    const std::string_view own = element.predefined_type;
    const bool unstated = own.empty() || own == kNotDefined || own == kUserDefined;
    if (unstated && !type.predefined_type.empty() && (own.empty() || type.predefined_type != kNotDefined)) {
      element.predefined_type = type.predefined_type;
      element.user_defined_type = type.user_defined_type;
    }
  }
}

}  // namespace bimq::ifc
