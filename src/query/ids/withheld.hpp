#pragma once

#include <string>

#include "policy/view.hpp"
#include "query/ids/rules.hpp"

// What a policy keeps from being checked. It follows from the policy and the rules, never from what a model holds.
namespace bimq::ids {

// A sentence on why this facet of the specification cannot be judged; empty if it can.
std::string why_not_checkable(const View& view, const Specification& specification, const Facet& facet);

// Whether the policy could hide something that the specification applies to.
bool may_hide_subjects(const View& view, const Specification& specification);

// A project, site or building that the policy has left only the name of.
bool is_stub(const View& view, const Element& element);

}  // namespace bimq::ids
