#include "query/search/sweep.hpp"

#include <algorithm>
#include <bit>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "query/fields/built_in.hpp"
#include "query/fields/stored.hpp"
#include "query/search/words.hpp"

namespace bimq {
namespace {

using Key = std::tuple<size_t, Spot, const char*, const char*>;
using Hits = WordFinder::Hits;

constexpr auto kSearchedBuiltIns = std::to_array<std::pair<std::string_view, Spot>>({
    {"id", Spot::kName},
    {"name", Spot::kName},
    {"long_name", Spot::kName},
    {"description", Spot::kName},
    {"tag", Spot::kName},
    {"object_type", Spot::kType},
    {"predefined_type", Spot::kType},
    {"type_name", Spot::kType},
    {"system", Spot::kGroup},
    {"zone", Spot::kGroup},
});

void count_class(SearchHit& hit, const schema::Class* ifc_class, size_t count) {
  auto found = std::ranges::find(hit.classes, ifc_class, &std::pair<const schema::Class*, size_t>::first);
  if (found == hit.classes.end()) found = hit.classes.emplace(found, ifc_class, 0);
  found->second += count;
}

struct Findings {
  boost::unordered_flat_map<Key, SearchHit> hits;
  Sweep searched;

  void add(const Findings& later) {
    searched.sets += later.searched.sets;
    searched.values += later.searched.values;
    searched.materials += later.searched.materials;
    for (const auto& [key, more] : later.hits) {
      const auto [entry, added] = hits.try_emplace(key, more);
      if (added) continue;
      SearchHit& hit = entry->second;
      hit.elements += more.elements;
      hit.type_objects += more.type_objects;
      hit.unfilled += more.unfilled;
      if (hit.first_elements.size() < 3) std::ranges::copy(more.first_elements, std::back_inserter(hit.first_elements));
      for (const auto& [ifc_class, count] : more.classes) count_class(hit, ifc_class, count);
      hit.samples.add(more.samples);
    }
  }
};

class Sweeper {
 public:
  Sweeper(const View& view, std::span<const std::string> words) : view_(view), finder_(words) {
    for (const auto& [name, spot] : kSearchedBuiltIns) {
      if (!view.withholds(name, true)) built_ins_.emplace_back(find_built_in(name_key(name)), spot);
    }
  }

  void visit(ElementId element) {
    element_ = element;
    const Element& record = view_[element];
    const std::string_view ifc_class = record.ifc_class->name;
    record_hits(finder_.in_name(ifc_class), Spot::kClass,
                {.value = Value::of_text(ifc_class), .name = "type", .place = record.place()});
    for (const auto& [built_in, spot] : built_ins_) {
      values_.clear();
      built_in->find(view_, element, values_);
      for (const Found& found : values_) {
        if (found.set.empty()) look_at(found.value.text(), spot, built_in->name, found.place);
      }
    }
    for (const Classification& one :
         shows_classifications_ ? view_.classifications(element) : std::vector<Classification>()) {
      for (const std::string_view text : {one.system, one.code, one.name})
        look_at(text, Spot::kGroup, "classification", one.place);
    }
    for (const MaterialPart& part : shows_materials_ ? view_.materials(element) : MaterialParts()) {
      ++findings.searched.materials;
      for (const std::string_view text : {part.name, part.category, part.part_name, part.set_name})
        look_at(text, Spot::kMaterial, "material", part.place);
      for (const PropertySet* set : part.property_sets) look_in(*set, Found::Origin::kOccurrence, true);
    }
    for_each_set(view_, element, [&](const PropertySet& set, Found::Origin origin) { look_in(set, origin, false); });
  }

  Findings findings;

 private:
  void look_at(std::string_view text, Spot spot, std::string_view field, Place place) {
    if (text.empty()) return;
    ++findings.searched.values;
    if (const Hits hits = finder_.in_text(text))
      record_hits(hits, spot, {.value = Value::of_text(text), .name = field, .place = place});
  }

  Hits in_value(const Value& value) {
    Hits hits = value.text().empty() ? 0 : finder_.in_text(value.text());
    for (const Value& item : value.items()) hits |= in_value(item);
    return hits;
  }

  void look_in(const PropertySet& set, Found::Origin origin, bool of_material) {
    const bool attributes = set.kind == PropertySet::Kind::kAttributes;
    ++findings.searched.sets;
    findings.searched.values += set.properties.size();
    if (const Hits hits = attributes ? 0 : finder_.in_name(set.name->text)) {
      record_hits(hits, of_material ? Spot::kMaterial : Spot::kSet, {.name = set.name->text, .place = set.place});
    }
    for (const Property& property : set.properties) {
      const Hits in_name = finder_.in_name(property.name->text);
      const Hits in_text = property.unfilled ? 0 : in_value(property.value);
      if ((in_name | in_text) == 0 || (attributes && find_built_in(property.name->key) != nullptr)) continue;
      if (origin == Found::Origin::kType && is_overridden(view_, element_, set, property)) continue;
      const Found found = found_in(set, property, origin);
      record_hits(in_name, of_material ? Spot::kMaterial : Spot::kField, found);
      record_hits(in_text, of_material ? Spot::kMaterial : Spot::kValue, found);
    }
  }

  void record_hits(Hits hits, Spot spot, const Found& found) {
    for (; hits != 0; hits &= hits - 1) {
      const size_t word = std::countr_zero(hits);
      const auto [entry, added] = findings.hits.try_emplace({word, spot, found.set.data(), found.name.data()});
      SearchHit& hit = entry->second;
      if (added) hit = {.word = word, .spot = spot, .set = found.set, .name = found.name, .first_place = found.place};
      if (!found.unfilled && found.value.kind() != Value::Kind::kNone) hit.samples.add(found.value);
      if (std::exchange(hit.last_element, element_) == element_) continue;
      const bool is_type = view_[element_].is_a("IfcTypeObject");
      ++(is_type ? hit.type_objects : hit.elements);
      if (found.unfilled && !is_type) ++hit.unfilled;
      if (hit.first_elements.size() < 3) hit.first_elements.push_back(element_);
      count_class(hit, view_[element_].ifc_class, 1);
    }
  }

  const View& view_;
  WordFinder finder_;
  std::vector<std::pair<const BuiltIn*, Spot>> built_ins_;
  bool shows_materials_ = !view_.withholds("material", true);
  bool shows_classifications_ = !view_.withholds("classification", true);
  ElementId element_ = kNoElement;
  std::vector<Found> values_;
};

}  // namespace

Sweep sweep(const View& view, std::span<const ElementId> elements, std::span<const std::string> words) {
  view.load_properties(elements);
  const Pool<Sweeper> sweepers;
  const auto pieces = parallel_collect<Findings>(elements.size(), 1024, [&](size_t begin, size_t end, auto& out) {
    const auto visit_all = [&](Sweeper& sweeper) {
      for (const ElementId element : elements.subspan(begin, end - begin)) sweeper.visit(element);
      out.push_back(std::exchange(sweeper.findings, {}));
    };
    sweepers.lend(visit_all, view, words);
  });
  Findings all;
  for (const Findings& piece : pieces) all.add(piece);
  for (auto& [key, hit] : all.hits) all.searched.hits.push_back(std::move(hit));
  return all.searched;
}

}  // namespace bimq
