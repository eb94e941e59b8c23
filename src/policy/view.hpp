#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/lazy.hpp"
#include "geometry/measures.hpp"
#include "model/element.hpp"
#include "model/facts.hpp"
#include "model/links.hpp"
#include "model/material.hpp"
#include "model/property.hpp"

namespace bimq {

class JoinedModel;
class Model;
struct Policy;

// All that a query can see of a model. Safe to share between threads.
class View {
 public:
  struct File {
    std::string name;  // As citations give it. No two are the same.
    std::shared_ptr<const Model> model;
  };

  // With no policy, all of the model.
  explicit View(const std::shared_ptr<const Model>& model, std::shared_ptr<const Policy> policy = nullptr);
  // One or more files as one model. The policy is applied to each before they are joined.
  View(std::span<const File> files, std::shared_ptr<const Policy> policy, std::vector<std::string> remarks = {});

  // Null if there is none.
  [[nodiscard]] const Policy* policy() const { return policy_.get(); }
  // The products that the policy hides, in the whole model: a count for a filter could be used to probe.
  [[nodiscard]] size_t elements_withheld() const { return withheld_; }
  // Whether the policy withholds the field so spelt. That depends on the policy alone, and never on the model.
  [[nodiscard]] bool withholds(std::string_view field, bool built_in) const;
  // Throws a Refusal if it does.
  void require_field(std::string_view field, bool built_in) const;
  // An estimate, which grows as more of the model is read.
  [[nodiscard]] uint64_t bytes_in_memory() const;

  // Tells this view from any other, even one made later at the same address, and keeps none of it alive.
  [[nodiscard]] std::weak_ptr<const void> identity() const { return identity_; }

  // Of several files, what they have in common.
  [[nodiscard]] const FileFacts& facts() const;
  // In an order that depends on their content, and not on their names.
  [[nodiscard]] std::span<const FileFacts* const> files() const { return files_; }
  [[nodiscard]] bool has_several_files() const { return files_.size() > 1; }
  [[nodiscard]] bool has_sheets() const { return has_sheets_; }
  // Whether a line needs its own file or sheet beside it, since it may not be on its element's.
  [[nodiscard]] bool lines_need_source() const { return has_sheets_ || has_several_files(); }
  // "GlobalId" if all files have those, else "id".
  [[nodiscard]] std::string_view id_word() const;
  // Notes on files that were not read. They are no part of a finding, or of its digest.
  [[nodiscard]] const std::vector<std::string>& remarks() const { return remarks_; }
  [[nodiscard]] std::vector<std::string> notes_on(const FlawTally& flaws) const;

  // A ref is unique in the view. What a user sees is the one within its file, which this gives.
  [[nodiscard]] Origin origin_of(uint64_t ref) const;
  // As with_id() takes it: "#12", or with several files "office.ifc#12".
  [[nodiscard]] std::string name_of_ref(uint64_t ref) const;
  // What such a text could mean, whether or not there is such a statement: a bare #ref gives one for each file.
  [[nodiscard]] std::vector<uint64_t> refs_named(std::string_view id) const;
  // Throws a usage error for a bare #ref that more than one file has, as an element or else as any statement.
  void require_one_file(std::string_view id, bool any_statement = false) const;
  // What holds for every answer: the file's flaws, and those of its elements.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

  // By id.
  [[nodiscard]] std::span<const ElementId> elements() const { return listed_; }
  [[nodiscard]] const Element& operator[](ElementId element) const { return table_[element]; }
  // One more than the highest ElementId.
  [[nodiscard]] size_t capacity() const { return table_.size(); }
  // The elements that an id or #ref names: more than one where a file repeats it.
  [[nodiscard]] std::vector<ElementId> with_id(std::string_view id) const;
  [[nodiscard]] std::vector<ElementId> of_class(schema::Term with_subtypes) const;
  // The element as each file has it, its own first.
  [[nodiscard]] std::vector<const Element*> records_of(ElementId element) const;
  // Empty for kNoElement.
  [[nodiscard]] std::string_view name_of(ElementId element) const {
    return element != kNoElement ? table_[element].name : std::string_view();
  }

  // Reads the properties of these elements and their types in bulk.
  void load_properties(std::span<const ElementId> elements) const;
  // An element's own. Its attributes are one of them.
  [[nodiscard]] PropertySets property_sets(ElementId element) const;
  // Its own or else its type's.
  [[nodiscard]] MaterialParts materials(ElementId element) const;
  [[nodiscard]] bool inherits_materials(ElementId element) const;
  [[nodiscard]] std::string profile_name(const MaterialPart& part) const;
  // Its own, and its type's in other systems.
  [[nodiscard]] std::vector<Classification> classifications(ElementId element) const;
  [[nodiscard]] const Links& links(Relation relation) const;
  [[nodiscard]] std::optional<double> elevation(ElementId storey) const;
  [[nodiscard]] Datum georeference() const;

  // An element's own shape. The View does not know which fields are made from it: whatever shows a figure, or draws,
  // asks withholds() about its Geometry field first.
  void load_measures(std::span<const ElementId> elements) const;
  [[nodiscard]] const geometry::Measures& measures(ElementId element) const;
  // Built anew each time, from any thread; geometry/solid.hpp has its type.
  [[nodiscard]] geometry::Body body(ElementId element) const;

  // The one Derived(view) of this View, built on first use: for what queries work out and want to keep, such as an
  // index of rooms. It must not keep a reference to the View, which can move.
  template <typename Derived>
  [[nodiscard]] const Derived& derived() const {
    return derived_->slot<Derived>().get([this] { return Derived(*this); });
  }

  [[nodiscard]] Statement statement_of(ElementId element) const;
  // Any statement that may be shown, an element's too.
  [[nodiscard]] std::optional<Statement> statement(uint64_t ref) const;
  // The statements behind an id or #ref that is no element's.
  [[nodiscard]] std::vector<Statement> other_statements(std::string_view id) const;

 private:
  void list_elements();

  std::shared_ptr<const Policy> policy_;
  std::shared_ptr<const Model> model_;
  const JoinedModel* joined_ = nullptr;  // The same model, if it is of several files.
  std::vector<const FileFacts*> files_;
  std::span<const Element> table_;
  std::vector<ElementId> listed_;
  std::vector<std::string> notes_;
  std::vector<std::string> remarks_;
  std::shared_ptr<LazyByType> derived_ = std::make_shared<LazyByType>();
  size_t withheld_ = 0;
  bool has_sheets_ = false;
  std::shared_ptr<const void> identity_ = std::make_shared<char>();
};

}  // namespace bimq
