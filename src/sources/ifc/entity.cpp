#include "sources/ifc/entity.hpp"

#include <algorithm>

namespace bimq::ifc {
namespace {

// A complex instance lists its classes by name, each with its own attributes. A plain one has the supertype's first.
void arrange_parts(const schema::Class& ifc_class, step::Statement& statement) {
  if (ifc_class.supertype != nullptr) arrange_parts(*ifc_class.supertype, statement);
  std::vector<Parameter> own;
  for (const step::Statement::Part& part : statement.parts()) {
    if (ifc_class.is(schema::Term(part.keyword))) own = part.parameters;
  }
  own.resize(ifc_class.own_attributes.size(), Parameter::null());
  statement.arrange(own);
}

}  // namespace

bool EntityReader::load(uint64_t ref, Entity& entity) {
  const step::Entry* entry = reader_.find(ref);
  if (entry != nullptr) parse(reader_.body(*entry), *entry, entity);
  return entry != nullptr;
}

void EntityReader::parse(std::string_view text, const step::Entry& entry, Entity& entity) const {
  entity.class_ = &document_.vocabulary().class_of(entry);
  entity.statement_.parse(text, entry, reader_.file_name());
  if (!entity.statement_.parts().empty()) arrange_parts(*entity.class_, entity.statement_);
}

}  // namespace bimq::ifc
