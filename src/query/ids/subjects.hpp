#pragma once

#include <vector>

#include "query/ids/judge.hpp"

namespace bimq::ids {

// What a specification applies to: the elements by id, and then any resources by class and ref.
std::vector<Subject> find_subjects(const View& view, const Specification& specification);

}  // namespace bimq::ids
