// A joined model's shapes. An element has that of the first file which gives it one.
#include "base/activity.hpp"
#include "base/parallel.hpp"
#include "geometry/solid.hpp"
#include "model/joined/joined_model.hpp"

namespace bimq {

using geometry::Status;
using joining::Member;

bool JoinedModel::is_unmoved(Member member) const {
  const joining::Placement& placement = placements_.of_parts[member.part];
  return !placement.move && !placement.withheld;
}

geometry::Body JoinedModel::placed_body(Member member) const {
  const joining::Placement& placement = placements_.of_parts[member.part];
  geometry::Body body = model_of(member).body(member.element);
  if (placement.withheld && body.quality.status != Status::kNone) {
    return {.quality = {Status::kUnsupported, "its place would tell the withheld location"}};
  }
  if (placement.move) body.frame = *placement.move * body.frame;
  return body;
}

geometry::Body JoinedModel::body(ElementId element) const {
  geometry::Body body;
  for (const Member member : roster_.members_of(element)) {
    if (body.quality.status == Status::kNone) body = placed_body(member);
  }
  return body;
}

void JoinedModel::load_measures(std::span<const ElementId> elements) const {
  std::map<uint32_t, std::vector<ElementId>> by_part;
  for (const ElementId element : elements) {
    const Member leader = roster_.members_of(element)[0];
    std::vector<ElementId>& own = by_part[leader.part];
    // Of a moved file just one, which has it index its geometry on all threads.
    if (is_unmoved(leader) || own.empty()) own.push_back(leader.element);
  }
  for (const auto& [part, own] : by_part) parts_[part].model->load_measures(own);
  parallel_for(elements.size(), 32, [&](size_t begin, size_t end) {
    Activity::checkpoint();
    for (const ElementId element : elements.subspan(begin, end - begin)) static_cast<void>(measures(element));
  });
}

const geometry::Measures& JoinedModel::measures(ElementId element) const {
  const std::span<const Member> members = roster_.members_of(element);
  if (is_unmoved(members[0])) {
    const geometry::Measures& own = model_of(members[0]).measures(members[0].element);
    if (own.quality.status != Status::kNone || members.size() == 1) return own;
  }
  const auto& all = moved_measures_.get([&] { return std::vector<Lazy<geometry::Measures>>(elements().size()); });
  return all[element].get([&] { return geometry::measure(body(element)); });
}

}  // namespace bimq
