#pragma once

#include <atomic>

#include "base/lazy.hpp"
#include "model/details.hpp"
#include "model/joined/copier.hpp"
#include "model/joined/placement.hpp"
#include "model/joined/roster.hpp"

namespace bimq {

// Several files as one building. docs/several-files.md has the rules.
class JoinedModel final : public Model, public Details {
 public:
  explicit JoinedModel(std::vector<joining::Part> parts);

  // A ref's part_of() is a position among these.
  [[nodiscard]] std::span<const FileFacts> files() const { return files_; }
  [[nodiscard]] const joining::Roster& roster() const { return roster_; }

  [[nodiscard]] const FileFacts& facts() const override { return facts_; }
  [[nodiscard]] Origin origin_of(uint64_t ref) const override;
  [[nodiscard]] std::span<const Element> elements() const override { return roster_.elements(); }
  [[nodiscard]] ElementId element_with_ref(uint64_t ref) const override;

  void load_properties(std::span<const ElementId> elements) const override;
  [[nodiscard]] PropertySets property_sets(ElementId element) const override;
  [[nodiscard]] MaterialParts materials(ElementId element) const override;
  [[nodiscard]] std::string profile_name(uint64_t profile_ref) const override;
  [[nodiscard]] std::span<const Classification> classifications(ElementId element) const override;
  [[nodiscard]] const Links& links(Relation relation) const override;
  [[nodiscard]] std::optional<double> elevation(ElementId storey) const override;
  [[nodiscard]] Datum georeference() const override { return placements_.georeference; }

  void load_measures(std::span<const ElementId> elements) const override;
  [[nodiscard]] const geometry::Measures& measures(ElementId element) const override;
  [[nodiscard]] geometry::Body body(ElementId element) const override;

  [[nodiscard]] std::vector<uint64_t> other_refs_with_id(std::string_view id) const override;
  // Each file has had its censor, so these take none.
  [[nodiscard]] std::optional<Statement> statement(uint64_t ref, const Censor* censor) const override;
  [[nodiscard]] Statement statement_of(ElementId element, const Censor* censor) const override;
  [[nodiscard]] uint64_t bytes_in_memory() const override;

  [[nodiscard]] std::vector<Resource> resources(schema::Term ifc_class) const override;
  [[nodiscard]] std::span<const std::string_view> texts(Text kind, uint64_t ref) const override;

 private:
  [[nodiscard]] joining::Roster match_parts();
  [[nodiscard]] const Model& model_of(joining::Member member) const { return *parts_[member.part].model; }
  [[nodiscard]] const Model& model_with(uint64_t ref) const { return *parts_.at(joining::part_of(ref)).model; }
  [[nodiscard]] bool is_unmoved(joining::Member member) const;
  [[nodiscard]] geometry::Body placed_body(joining::Member member) const;

  std::vector<joining::Part> parts_;
  std::vector<FileFacts> files_;
  FileFacts facts_;
  joining::Placements placements_;
  std::vector<double> lifts_;  // What to add to each file's elevations.
  joining::Roster roster_;

  mutable Arena arena_;
  mutable NameTable names_{arena_};
  Pool<joining::Copier> copiers_;
  mutable std::vector<std::atomic<const PropertySets*>> sets_;
  Lazy<std::vector<MaterialParts>> materials_;
  Lazy<std::vector<std::span<const Classification>>> classifications_;
  std::array<Lazy<Links>, kRelationKinds> links_;
  Lazy<std::vector<Lazy<geometry::Measures>>> moved_measures_;
};

}  // namespace bimq
