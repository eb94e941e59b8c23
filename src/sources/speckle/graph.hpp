#pragma once

#include <memory>

#include "sources/draft/draft.hpp"
#include "sources/speckle/store.hpp"

namespace bimq::speckle {

// Fills the draft with all that the store's roots lead to, and the store with its definitions. Throws if an object is
// missing that could be an element: no count would be right.
void read_graph(const std::shared_ptr<Store>& store, Draft& draft);

}  // namespace bimq::speckle
