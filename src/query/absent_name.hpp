#pragma once

#include "base/error.hpp"

namespace bimq {

// The usage error for a class or storey that this model lacks, and another may have.
class AbsentName : public Error {
 public:
  explicit AbsentName(const Error& cause) : Error(cause) {}
};

class AbsentClass : public AbsentName {
 public:
  using AbsentName::AbsentName;
};

}  // namespace bimq
