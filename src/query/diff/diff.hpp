#pragma once

#include "query/call.hpp"

// What changed between two revisions of a model. It takes two Views, and so is not in the registry.
namespace bimq::diff {

// Its name, description and parameters; it has no `run`.
const Primitive& primitive();

// One page, in the shape of every other answer. Both views must be under the same policy.
Datum call(const View& before, const View& after, const Arguments& arguments, Audience audience);

// Runs `work`, and names the revision, "old" or "new", in any error of its: their files often have one name.
void in_revision(std::string_view which, const std::function<void()>& work);

}  // namespace bimq::diff
