#pragma once

#include "model/details.hpp"
#include "policy/view.hpp"

namespace bimq {

// Those of the view's model, less what the policy withholds.
template <>
const Details& View::derived<Details>() const;

}  // namespace bimq
