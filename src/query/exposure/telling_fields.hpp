#pragma once

#include "base/datum.hpp"
#include "query/exposure/field_uses.hpp"

// The fields that a policy leaves exposed, and that its owner may not mean to.
namespace bimq::exposure {

// [{field, looks, values}] for those that look like money or personal data.
Datum sensitive_fields(const FieldUses& exposed);

// [{field, storey, values}] for those whose text names a storey that is hidden.
Datum fields_naming_hidden_storeys(const View& whole, const View& reduced);

}  // namespace bimq::exposure
