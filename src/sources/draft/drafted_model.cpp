// A finished Draft, as a Model.
#include <algorithm>
#include <tuple>

#include "base/error.hpp"
#include "base/lazy.hpp"
#include "base/parallel.hpp"
#include "geometry/solid.hpp"
#include "model/hierarchy.hpp"
#include "sources/draft/draft.hpp"
#include "sources/draft/statements.hpp"

namespace bimq {

class DraftedModel final : public Model {
 public:
  explicit DraftedModel(std::unique_ptr<Draft> draft) : draft_(std::move(draft)), measures_(draft_->size()) {
    draft_->facts.statements = draft_->extents_.size();
    put_in_order();
    flag_duplicate_ids(elements_);
    resolve_hierarchy(elements_, [this](Relation relation) -> const Links& { return links(relation); });
    for (ElementId id = 0; id < elements_.size(); ++id) complete(id);
  }

  [[nodiscard]] const FileFacts& facts() const override { return draft_->facts; }
  [[nodiscard]] Origin origin_of(uint64_t ref) const override {
    return {&facts(), draft_->sheet_of && has_record(ref) ? draft_->sheet_of(draft_->extents_[ref - 1]) : "", ref};
  }
  [[nodiscard]] std::span<const Element> elements() const override { return elements_; }
  [[nodiscard]] ElementId element_with_ref(uint64_t ref) const override {
    const auto found = by_ref_.find(ref);
    return found != by_ref_.end() ? found->second : kNoElement;
  }

  void load_properties(std::span<const ElementId> /*elements*/) const override {}
  [[nodiscard]] PropertySets property_sets(ElementId element) const override { return entries_[element]->sets; }
  [[nodiscard]] MaterialParts materials(ElementId element) const override { return entries_[element]->materials; }
  [[nodiscard]] std::string profile_name(uint64_t /*profile_ref*/) const override { return {}; }
  [[nodiscard]] std::span<const Classification> classifications(ElementId element) const override {
    return entries_[element]->classifications;
  }
  [[nodiscard]] const Links& links(Relation relation) const override { return links_[static_cast<size_t>(relation)]; }
  [[nodiscard]] std::optional<double> elevation(ElementId storey) const override { return entries_[storey]->elevation; }
  [[nodiscard]] Datum georeference() const override { return draft_->georeference; }

  void load_measures(std::span<const ElementId> elements) const override {
    parallel_for(elements.size(), 64, [&](size_t begin, size_t end) {
      for (const ElementId element : elements.subspan(begin, end - begin)) static_cast<void>(measures(element));
    });
  }
  [[nodiscard]] const geometry::Measures& measures(ElementId element) const override {
    return measures_[element].get([&] { return geometry::measure(body(element)); });
  }
  [[nodiscard]] geometry::Body body(ElementId element) const override {
    try {
      return entries_[element]->shape ? entries_[element]->shape() : geometry::Body();
    } catch (const geometry::Unbuildable& failure) {
      return {.quality = {geometry::Status::kUnsupported, failure.reason}};
    }
  }

  [[nodiscard]] std::vector<uint64_t> other_refs_with_id(std::string_view /*id*/) const override { return {}; }
  [[nodiscard]] std::optional<Statement> statement(uint64_t ref, const Censor* censor) const override {
    if (const ElementId element = element_with_ref(ref); element != kNoElement) return statement_of(element, censor);
    std::optional<Statement> found = records_.get([&] { return RecordIndex(*this); }).find(ref);
    if (found) write_text(*found, censor, [&] { return quote(ref); });
    return found;
  }
  [[nodiscard]] Statement statement_of(ElementId element, const Censor* censor) const override {
    Statement statement = describe(elements_[element], *property_sets(element).front());
    write_text(statement, censor, [&] { return quote(statement.place.ref); });
    return statement;
  }

  [[nodiscard]] uint64_t bytes_in_memory() const override {
    constexpr size_t kTablesPerElement = 700;  // An estimate for entries, links and measures.
    return draft_->arena_.bytes_reserved() + draft_->other_bytes + (draft_->extents_.size() * sizeof(Extent)) +
           (elements_.size() * kTablesPerElement);
  }

 private:
  [[nodiscard]] bool has_record(uint64_t ref) const { return ref > 0 && ref <= draft_->extents_.size(); }
  [[nodiscard]] std::string quote(uint64_t ref) const {
    return has_record(ref) ? draft_->quote(draft_->extents_[ref - 1]) : "";
  }

  void put_in_order() {
    std::vector<std::tuple<std::string_view, uint64_t, Draft::Handle>> order;
    order.reserve(draft_->size());
    for (const Draft::Entry& entry : draft_->entries_)
      order.emplace_back(entry.element.id, entry.element.ref, static_cast<Draft::Handle>(order.size()));
    parallel_sort(order.begin(), order.end(), std::less<>());
    by_ref_.reserve(order.size());
    std::vector<ElementId> ids(order.size());
    elements_.reserve(order.size());
    for (const auto& [id, ref, handle] : order) {
      ids[handle] = static_cast<ElementId>(elements_.size());
      by_ref_.emplace(ref, ids[handle]);
      elements_.push_back((*draft_)[handle]);
      entries_.push_back(&draft_->entries_[handle]);
    }
    for (std::vector<Link>& drafted : draft_->links_) {
      std::vector<Link> whole;
      std::vector<Link> broken;
      whole.reserve(drafted.size());
      for (Link link : std::exchange(drafted, {})) {
        for (ElementId* end : {&link.from, &link.to}) *end = *end != kNoElement ? ids[*end] : kNoElement;
        (link.from != kNoElement && link.to != kNoElement ? whole : broken).push_back(link);
      }
      links_.emplace_back(std::move(whole), std::move(broken));
    }
  }

  // What it takes from its type, and its attributes as the first of its sets.
  void complete(ElementId id) {
    Element& element = elements_[id];
    Draft::Entry& entry = *entries_[id];
    std::vector<Property> attributes;
    attributes.reserve(entry.attributes.size() + 4);
    for (const auto& [name, text] : {std::pair("Name", element.name),
                                     {"Description", element.description},
                                     {"ObjectType", element.object_type},
                                     {"LongName", element.long_name},
                                     {"Tag", element.tag},
                                     {"NativeClass", entry.native_class}}) {
      if (!text.empty()) attributes.push_back(draft_->property(name, Value::of_text(text), element.place()));
    }
    if (entry.elevation)
      attributes.push_back(draft_->property("Elevation", Value::of_real(*entry.elevation, kMetres), element.place()));
    std::ranges::copy(std::exchange(entry.attributes, {}), std::back_inserter(attributes));
    entry.sets.insert(entry.sets.begin(),
                      draft_->make_set(kAttributesSet, attributes, element.place(), PropertySet::Kind::kAttributes));
    if (element.type == kNoElement) return;
    if (element.family.empty()) element.family = elements_[element.type].family;
    if (element.predefined_type.empty()) element.predefined_type = elements_[element.type].predefined_type;
  }

  std::unique_ptr<Draft> draft_;
  std::vector<Element> elements_;
  std::vector<Draft::Entry*> entries_;
  boost::unordered_flat_map<uint64_t, ElementId> by_ref_;
  std::deque<Links> links_;
  std::vector<Lazy<geometry::Measures>> measures_;
  Lazy<RecordIndex> records_;
};

std::shared_ptr<const Model> finish(std::unique_ptr<Draft> draft) {
  if (draft->size() == 0) {
    throw Error(ErrorKind::kInput, fmt::format("this {} file holds no part of a building", draft->facts.format),
                draft->facts.name);
  }
  return std::make_shared<DraftedModel>(std::move(draft));
}

}  // namespace bimq
