#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/datum.hpp"

namespace bimq::eval {

class Prices {
 public:
  // Each is [LLM=]INPUT,OUTPUT[,CACHE_READ[,CACHE_WRITE]], for a million tokens. A cache price that is left out is the
  // input's. Throws a usage error for a malformed one, or one that names none of `llms`.
  Prices(const std::vector<std::string>& spellings, const std::vector<std::string>& llms);

  // Nothing if the record lacks its tokens, or its LLM a price.
  [[nodiscard]] std::optional<double> cost_of(const Datum& record) const;

 private:
  struct Price {
    double input;
    double output;
    double cache_read;
    double cache_write;
  };
  static Price parse(std::string_view amounts);

  std::map<std::string, Price, std::less<>> by_llm_;  // The empty name is for all others.
};

}  // namespace bimq::eval
