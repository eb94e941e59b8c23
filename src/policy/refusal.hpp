#pragma once

#include <string>

#include "base/datum.hpp"
#include "base/error.hpp"

namespace bimq {

// A policy's "no". It never depends on what a model holds.
class Refusal : public Error {
 public:
  Refusal(std::string rule, const std::string& message) : Error(ErrorKind::kRefused, message), rule_(std::move(rule)) {}

  [[nodiscard]] const std::string& rule() const { return rule_; }
  [[nodiscard]] Datum datum() const {
    return Datum::object().set("policy_denied", true).set("rule", rule_).set("message", what());
  }

 private:
  std::string rule_;
};

}  // namespace bimq
