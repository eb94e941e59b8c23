#include "policy/view_details.hpp"

namespace bimq {

template <>
const Details& View::derived<Details>() const {
  return Details::of(*model_);
}

}  // namespace bimq
