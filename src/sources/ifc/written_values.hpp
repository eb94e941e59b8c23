#pragma once

#include "model/facts.hpp"
#include "sources/ifc/entity.hpp"

namespace bimq::ifc {

// Every attribute of the entity's class, and any that the statement has beyond those. Throws if one is malformed.
std::vector<Statement::Attribute> written_attributes(const Entity& entity, const schema::Schema& schema);

}  // namespace bimq::ifc
