#pragma once

#include "query/answer.hpp"
#include "query/ids/rules.hpp"

namespace bimq::ids {

// Notes the elements that a specification passes over because IDS takes a class without its subclasses.
void note_subclasses(const View& view, const Specification& specification, size_t number, Answer& answer);

}  // namespace bimq::ids
