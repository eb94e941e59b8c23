#include "policy/reduced_model.hpp"

#include <algorithm>
#include <atomic>

#include "base/buckets.hpp"
#include "base/parallel.hpp"
#include "geometry/solid.hpp"
#include "model/details.hpp"
#include "policy/citable.hpp"
#include "policy/reduced_elements.hpp"
#include "policy/set_reducer.hpp"

namespace bimq {
namespace {

// The attributes behind each part of a georeference.
constexpr auto kLocationAttributes = std::to_array<std::string_view>({
    "RefLatitude",
    "RefLongitude",
    "RefElevation",
    "SiteAddress",
    "BuildingAddress",
    "AddressLines",
    "Eastings",
    "Northings",
});

class ReducedModel final : public Model, public Details {
 public:
  ReducedModel(std::shared_ptr<const Model> whole, std::shared_ptr<const Policy> policy)
      : whole_(std::move(whole)),
        policy_(std::move(policy)),
        rules_(policy_->fields),
        facts_(reduce_facts()),
        exposure_(find_exposure(*whole_, *policy_)),
        elements_(reduce_elements(*whole_, *policy_, exposure_, arena_)),
        sets_(elements_.size()) {}

  [[nodiscard]] const FileFacts& facts() const override { return facts_; }
  [[nodiscard]] Origin origin_of(uint64_t ref) const override { return {&facts_, whole_->origin_of(ref).sheet, ref}; }
  [[nodiscard]] std::span<const Element> elements() const override { return elements_; }

  [[nodiscard]] ElementId element_with_ref(uint64_t ref) const override {
    const ElementId element = whole_->element_with_ref(ref);
    return element != kNoElement && exposure_[element] != Exposure::kHidden ? element : kNoElement;
  }

  void load_properties(std::span<const ElementId> elements) const override {
    std::vector<ElementId> wanted;
    std::ranges::copy_if(elements, std::back_inserter(wanted), [&](ElementId element) {
      return has_fields(element) && sets_[element].load(std::memory_order_acquire) == nullptr;
    });
    if (wanted.empty()) return;
    whole_->load_properties(wanted);
    if (!rules_.any()) return;
    parallel_for(wanted.size(), 256, [&](size_t begin, size_t end) {
      with_reducer([&](SetReducer& reducer) {
        for (const ElementId element : std::span(wanted).subspan(begin, end - begin)) {
          const PropertySets sets = reducer.reduce(whole_->property_sets(element), &elements_[element]);
          sets_[element].store(reducer.writer().store(sets), std::memory_order_release);
        }
      });
    });
  }

  [[nodiscard]] PropertySets property_sets(ElementId element) const override {
    if (!has_fields(element)) return {};
    if (!rules_.any()) return whole_->property_sets(element);
    if (sets_[element].load(std::memory_order_acquire) == nullptr) load_properties({&element, 1});
    return *sets_[element].load(std::memory_order_acquire);
  }

  [[nodiscard]] MaterialParts materials(ElementId element) const override {
    return materials_.get([&] {
      std::vector<MaterialParts> all(elements_.size());
      SetReducer reducer(rules_, arena_);
      for (ElementId id = 0; id < all.size(); ++id) {
        if (has_fields(id)) all[id] = reducer.reduce(whole_->materials(id));
      }
      return all;
    })[element];
  }

  [[nodiscard]] std::string profile_name(uint64_t profile_ref) const override {
    return whole_->profile_name(profile_ref);
  }

  [[nodiscard]] std::span<const Classification> classifications(ElementId element) const override {
    if (!has_fields(element) || classification_treatment_ == Treatment::kDeny) return {};
    const std::span<const Classification> all = whole_->classifications(element);
    return classification_treatment_ == Treatment::kShow || all.empty() ? all : std::span(&redacted_classification_, 1);
  }

  [[nodiscard]] const Links& links(Relation relation) const override {
    return links_.at(static_cast<size_t>(relation)).get([&] {
      std::vector<Link> left;
      std::ranges::copy_if(whole_->links(relation).all(), std::back_inserter(left),
                           [&](const Link& link) { return elements_[link.from].listed && elements_[link.to].listed; });
      return Links(std::move(left));
    });
  }

  [[nodiscard]] std::optional<double> elevation(ElementId storey) const override {
    return has_fields(storey) && shows_elevation_ ? whole_->elevation(storey) : std::nullopt;
  }

  [[nodiscard]] Datum georeference() const override {
    const bool withheld = std::ranges::count(exposure_, Exposure::kStub) > 0 ||
                          std::ranges::any_of(kLocationAttributes, [&](std::string_view attribute) {
                            return rules_.of_field(kAttributesSet, attribute) != Treatment::kShow;
                          });
    return withheld ? Datum::object() : whole_->georeference();
  }

  void load_measures(std::span<const ElementId> elements) const override {
    std::vector<ElementId> shown;
    std::ranges::copy_if(elements, std::back_inserter(shown), [&](ElementId element) { return has_shape(element); });
    if (!shown.empty()) whole_->load_measures(shown);
  }

  [[nodiscard]] const geometry::Measures& measures(ElementId element) const override {
    static constexpr geometry::Measures kNone;
    return has_shape(element) ? whole_->measures(element) : kNone;
  }

  [[nodiscard]] geometry::Body body(ElementId element) const override {
    return has_shape(element) ? whole_->body(element) : geometry::Body();
  }

  [[nodiscard]] std::vector<uint64_t> other_refs_with_id(std::string_view id) const override {
    return whole_->other_refs_with_id(id);  // statement() drops those that are out of reach.
  }

  [[nodiscard]] std::optional<Statement> statement(uint64_t ref, const Censor* /*censor*/) const override {
    if (const ElementId element = element_with_ref(ref); element != kNoElement) return statement_of(element, nullptr);
    const Citable::Use* use = citable().find(ref);
    if (use == nullptr) return std::nullopt;
    const Censor censor = censor_with([&](std::string_view attribute) { return citable().treatment(*use, attribute); });
    return whole_->statement(ref, &censor);
  }

  [[nodiscard]] Statement statement_of(ElementId element, const Censor* /*censor*/) const override {
    const Censor censor = censor_with([&](std::string_view attribute) {
      if (attribute == "GlobalId") return Treatment::kShow;
      if (attribute.empty() || (exposure_[element] == Exposure::kStub && attribute != "Name")) return Treatment::kDeny;
      return attribute_treatment(rules_, elements_[element], attribute);
    });
    return whole_->statement_of(element, &censor);
  }

  [[nodiscard]] uint64_t bytes_in_memory() const override {
    return whole_->bytes_in_memory() + arena_.bytes_reserved();
  }

  // It has no resources: no rule says which of them belong to what is withheld.
  [[nodiscard]] std::span<const std::string_view> texts(Text kind, uint64_t ref) const override {
    const bool withheld = (kind == Text::kBroaderCodes && classification_treatment_ != Treatment::kShow) ||
                          (kind == Text::kOwnCategory && !shows_category_);
    return withheld ? std::span<const std::string_view>() : Details::of(*whole_).texts(kind, ref);
  }

 private:
  [[nodiscard]] bool has_fields(ElementId element) const {
    return exposure_[element] == Exposure::kShown || exposure_[element] == Exposure::kInherited;
  }

  [[nodiscard]] bool has_shape(ElementId element) const { return exposure_[element] == Exposure::kShown; }

  [[nodiscard]] FileFacts reduce_facts() const {
    FileFacts facts = whole_->facts();
    facts.statement_notes.clear();
    facts.statements = 0;
    for (auto& [key, value] : *facts.header.members()) {
      const Treatment treatment = rules_.of_field("Header", key);
      if (treatment != Treatment::kShow) value = treatment == Treatment::kRedact ? Datum(rules_.placeholder) : Datum();
    }
    return facts;
  }

  template <typename Use>
  void with_reducer(Use use) const {
    reducers_.lend(use, rules_, arena_);
  }

  const Citable& citable() const {
    return citable_.get([&] { return Citable(*this, rules_); });
  }

  // A list keeps only what can be cited, so that its length tells nothing. A lone reference, such as a placement, is a
  // bare number, unless it is a hidden element's.
  [[nodiscard]] Censor censor_with(std::function<Treatment(std::string_view)> treatment) const {
    const auto shows = [this](uint64_t ref, bool in_list) {
      if (whole_->element_with_ref(ref) != kNoElement) return element_with_ref(ref) != kNoElement;
      return !in_list || citable().find(ref) != nullptr;
    };
    return {.treatment = std::move(treatment), .shows = shows, .placeholder = rules_.placeholder};
  }

  std::shared_ptr<const Model> whole_;
  std::shared_ptr<const Policy> policy_;
  const FieldRules& rules_;
  mutable Arena arena_;
  FileFacts facts_;
  std::vector<Exposure> exposure_;
  std::span<const Element> elements_;
  bool shows_elevation_ = rules_.by_pattern(kAttributesSet, "Elevation") == Treatment::kShow;
  bool shows_category_ = rules_.by_pattern(kAttributesSet, "Category") == Treatment::kShow;
  Treatment classification_treatment_ = rules_.of_built_in("classification");
  Classification redacted_classification_{.code = rules_.placeholder};

  Pool<SetReducer> reducers_;
  mutable std::vector<std::atomic<const PropertySets*>> sets_;
  Lazy<std::vector<MaterialParts>> materials_;
  std::array<Lazy<Links>, kRelationKinds> links_;
  Lazy<Citable> citable_;
};

}  // namespace

std::shared_ptr<const Model> reduce(std::shared_ptr<const Model> model, std::shared_ptr<const Policy> policy) {
  if (!policy || (!policy->hides_elements() && !policy->fields.any())) return model;
  return std::make_shared<ReducedModel>(std::move(model), std::move(policy));
}

}  // namespace bimq
