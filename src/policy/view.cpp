#include "policy/view.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "geometry/solid.hpp"
#include "model/model.hpp"
#include "policy/policy.hpp"
#include "policy/refusal.hpp"

namespace bimq {

void View::list_elements() {
  table_ = model_->elements();
  notes_ = facts().notes;
  listed_.reserve(table_.size());
  for (ElementId element = 0; element < table_.size(); ++element) {
    if (table_[element].listed) listed_.push_back(element);
  }
  // These are the same for every model, or they would tell what is withheld.
  if (policy_ && policy_->hides_elements()) {
    notes_.emplace_back(
        "The policy withholds some elements (policy.elements_withheld): counts and totals are of the rest.");
  }
  if (policy_ && policy_->fields.any()) {
    notes_.emplace_back("The policy withholds some fields: one that is not found may exist all the same.");
  }
  FlawTally flaws;
  for (const ElementId element : listed_) flaws.add(table_[element].flaws, table_[element].place());
  std::ranges::copy(facts().statement_notes, std::back_inserter(notes_));
  std::ranges::copy(notes_on(flaws), std::back_inserter(notes_));
}

bool View::withholds(std::string_view field, bool built_in) const {
  return policy_ && !policy_->fields.rule_against(field, built_in).empty();
}

void View::require_field(std::string_view field, bool built_in) const {
  if (!withholds(field, built_in)) return;
  throw Refusal(std::string(policy_->fields.rule_against(field, built_in)),
                fmt::format("the policy withholds {}: it cannot be listed, filtered, sorted, grouped or summed",
                            in_quotes(field)));
}

uint64_t View::bytes_in_memory() const { return model_->bytes_in_memory(); }

const FileFacts& View::facts() const { return model_->facts(); }

std::vector<ElementId> View::of_class(schema::Term with_subtypes) const {
  std::vector<ElementId> found;
  std::ranges::copy_if(listed_, std::back_inserter(found),
                       [&](ElementId element) { return table_[element].is_a(with_subtypes); });
  return found;
}

void View::load_properties(std::span<const ElementId> elements) const {
  std::vector<ElementId> wanted;
  std::vector<bool> seen(table_.size());
  for (const ElementId element : elements) {
    for (const ElementId owner : {element, table_[element].type}) {
      if (owner == kNoElement || seen[owner]) continue;
      seen[owner] = true;
      wanted.push_back(owner);
    }
  }
  if (!wanted.empty()) model_->load_properties(wanted);
}

PropertySets View::property_sets(ElementId element) const { return model_->property_sets(element); }

bool View::inherits_materials(ElementId element) const {
  const auto lacks = [&](ElementId owner) {
    return owner == kNoElement || std::ranges::all_of(model_->materials(owner), &MaterialPart::is_gap);
  };
  return lacks(element) && !lacks(table_[element].type);
}

MaterialParts View::materials(ElementId element) const {
  return model_->materials(inherits_materials(element) ? table_[element].type : element);
}

std::string View::profile_name(const MaterialPart& part) const {
  return part.profile_ref != 0 ? model_->profile_name(part.profile_ref) : std::string();
}

std::vector<Classification> View::classifications(ElementId element) const {
  const std::span<const Classification> own = model_->classifications(element);
  std::vector<Classification> all(own.begin(), own.end());
  if (table_[element].type == kNoElement) return all;
  for (const Classification& inherited : model_->classifications(table_[element].type)) {
    if (std::ranges::count(own, inherited.system, &Classification::system) == 0) all.push_back(inherited);
  }
  return all;
}

const Links& View::links(Relation relation) const { return model_->links(relation); }

std::optional<double> View::elevation(ElementId storey) const { return model_->elevation(storey); }

void View::load_measures(std::span<const ElementId> elements) const {
  if (!elements.empty()) model_->load_measures(elements);
}

const geometry::Measures& View::measures(ElementId element) const { return model_->measures(element); }

geometry::Body View::body(ElementId element) const { return model_->body(element); }

Datum View::georeference() const { return model_->georeference(); }

Statement View::statement_of(ElementId element) const { return model_->statement_of(element, nullptr); }

std::optional<Statement> View::statement(uint64_t ref) const {
  const ElementId element = model_->element_with_ref(ref);
  return element != kNoElement && table_[element].ref == ref ? statement_of(element) : model_->statement(ref, nullptr);
}

std::vector<Statement> View::other_statements(std::string_view id) const {
  const std::vector<uint64_t> named = refs_named(id);
  std::vector<Statement> found;
  for (const uint64_t ref : named.empty() ? model_->other_refs_with_id(id) : named) {
    if (std::optional<Statement> statement = model_->statement(ref, nullptr)) found.push_back(std::move(*statement));
  }
  return found;
}

}  // namespace bimq
