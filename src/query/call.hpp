#pragma once

#include <span>

#include "query/registry.hpp"

namespace bimq {

enum class Audience : uint8_t {
  kPerson,
  kAgent,  // Its pages also have to fit a context window.
};

std::span<const Parameter> paging_parameters();

// Runs a primitive, and gives one page of its answer in the shape that every interface shares:
// {query, rows, total, offset, truncated, more?, summary, notes, policy, digest, drawing?}.
// Without `sessions`, scripts keep no state.
Datum call(const View& view, const Primitive& primitive, const Arguments& arguments,
           Audience audience = Audience::kPerson, ScriptSessions* sessions = nullptr);

}  // namespace bimq
