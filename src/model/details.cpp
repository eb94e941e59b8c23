#include "model/details.hpp"

#include "model/model.hpp"

namespace bimq {

const Details& Details::of(const Model& model) {
  static const Details kNothing;
  const auto* details = dynamic_cast<const Details*>(&model);
  return details != nullptr ? *details : kNothing;
}

}  // namespace bimq
