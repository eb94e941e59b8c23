#pragma once

#include <optional>

#include "model/flaws.hpp"
#include "sources/ifc/document.hpp"
#include "step/reader.hpp"
#include "step/statement.hpp"

namespace bimq::ifc {

using step::Parameter;

// A statement whose attributes are read by name. Empty until an EntityReader loads it.
class Entity {
 public:
  Entity() {}  // NOLINT(modernize-use-equals-default): as step::Statement.

  [[nodiscard]] const schema::Class& ifc_class() const { return *class_; }
  [[nodiscard]] bool is(schema::Term term) const { return class_->is(term); }
  [[nodiscard]] bool is_a(schema::Term term) const { return class_->is_a(term); }
  [[nodiscard]] Place place() const { return {statement_.entry().id, statement_.entry().line}; }
  [[nodiscard]] const step::Statement& statement() const { return statement_; }

  // Null if the class, in this schema, has no such attribute.
  const Parameter& operator[](schema::Term attribute) const { return statement_[class_->position_of(attribute)]; }
  // For an attribute that schemas name differently.
  [[nodiscard]] const Parameter& either(schema::Term attribute, schema::Term other) const {
    const Parameter& value = (*this)[attribute];
    return value.is_null() ? (*this)[other] : value;
  }

  void read_as(const schema::Class& ifc_class) { class_ = &ifc_class; }

 private:
  friend class EntityReader;

  const schema::Class* class_ = nullptr;
  step::Statement statement_;
};

// Loads entities from one of a document's two indexes. For one thread at a time.
class EntityReader {
 public:
  EntityReader(const Document& document, const step::Index& index) : document_(document), reader_(index) {}

  // These return false, leaving the entity as it was, if there is no such statement.
  bool load(uint64_t ref, Entity& entity);
  bool load(const Parameter& reference, Entity& entity) {
    const std::optional<uint64_t> ref = reference.reference();
    return ref && load(*ref, entity);
  }
  void load(const step::Listed& listed, Entity& entity) { parse(reader_.body(listed), listed.entry, entity); }

 private:
  void parse(std::string_view text, const step::Entry& entry, Entity& entity) const;

  const Document& document_;
  step::Reader reader_;
};

}  // namespace bimq::ifc
