#include "model/links.hpp"

namespace bimq {

std::span<const Link> Links::ByEnd::find(std::span<const Link> all, ElementId Link::* end, ElementId element) const {
  return table_
      .get([&] {
        return Buckets<Link>(all, [end](const Link& link) { return link.*end; }, [](const Link& link) { return link; });
      })
      .of(element);
}

}  // namespace bimq
