#include "sources/ifc/relations.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace bimq::ifc {
namespace {

struct Relationship {
  Relation relation;
  schema::Term ifc_class;
  schema::Term from;
  schema::Term to;
};

constexpr auto kRelationships = std::to_array<Relationship>({
    {Relation::kContains, "IfcRelContainedInSpatialStructure", "RelatingStructure", "RelatedElements"},
    {Relation::kAggregates, "IfcRelAggregates", "RelatingObject", "RelatedObjects"},
    {Relation::kNests, "IfcRelNests", "RelatingObject", "RelatedObjects"},
    {Relation::kIsFilledBy, "IfcRelFillsElement", "RelatingOpeningElement", "RelatedBuildingElement"},
    {Relation::kHasOpening, "IfcRelVoidsElement", "RelatingBuildingElement", "RelatedOpeningElement"},
    {Relation::kHasFeature, "IfcRelProjectsElement", "RelatingElement", "RelatedFeatureElement"},
    {Relation::kHasFeature, "IfcRelAdheresToElement", "RelatingElement", "RelatedSurfaceFeatures"},
    {Relation::kHasPort, "IfcRelConnectsPortToElement", "RelatedElement", "RelatingPort"},
    {Relation::kIsTypeOf, "IfcRelDefinesByType", "RelatingType", "RelatedObjects"},
    {Relation::kGroups, "IfcRelAssignsToGroup", "RelatingGroup", "RelatedObjects"},
    {Relation::kIsBoundedBy, "IfcRelSpaceBoundary", "RelatingSpace", "RelatedBuildingElement"},
    {Relation::kConnectsPort, "IfcRelConnectsPorts", "RelatingPort", "RelatedPort"},
    {Relation::kConnects, "IfcRelConnectsElements", "RelatingElement", "RelatedElement"},
    {Relation::kIsCoveredBy, "IfcRelCoversBldgElements", "RelatingBuildingElement", "RelatedCoverings"},
    {Relation::kIsCoveredBy, "IfcRelCoversSpaces", "RelatingSpace", "RelatedCoverings"},
    {Relation::kReferences, "IfcRelReferencedInSpatialStructure", "RelatingStructure", "RelatedElements"},
    {Relation::kServes, "IfcRelServicesBuildings", "RelatingSystem", "RelatedBuildings"},
});

Link::Side side_of(const Entity& boundary) {
  const std::string side = boundary["InternalOrExternalBoundary"].enumeration();
  if (side == "INTERNAL") return Link::Side::kInternal;
  return side.starts_with("EXTERNAL") ? Link::Side::kExternal : Link::Side::kUnstated;
}

}  // namespace

Links read_links(const Decoding& decoding, const ElementTable& table, Relation relation) {
  std::vector<Link> links;
  for (const Relationship& kind : kRelationships) {
    if (kind.relation != relation) continue;
    const auto read = [&](Decoder&, const Entity& entity, std::vector<Link>& out) {
      // IFC2X3 calls the covered space RelatedSpace.
      Link link{.from = table.referred_to(entity.either(kind.from, "RelatedSpace")), .place = entity.place()};
      if (relation == Relation::kIsBoundedBy) link.side = side_of(entity);
      entity[kind.to].for_each([&](const Parameter& reference) {
        link.to = table.referred_to(reference);
        out.push_back(link);
      });
    };
    std::vector<Link> found = decoding.collect<Link>(decoding.document.listed(kind.ifc_class), read);
    if (!links.empty()) found.insert(found.begin(), links.begin(), links.end());
    links = std::move(found);
  }
  const auto is_broken = [](const Link& link) { return link.from == kNoElement || link.to == kNoElement; };
  std::vector<Link> broken;
  std::ranges::copy_if(links, std::back_inserter(broken), is_broken);
  std::erase_if(links, is_broken);
  return Links(std::move(links), std::move(broken));
}

std::vector<Assignment> read_assignments(const Decoding& decoding, const ElementTable& table, schema::Term relationship,
                                         schema::Term relating) {
  const auto read = [&](Decoder&, const Entity& entity, std::vector<Assignment>& out) {
    // Two short lists make many pairs.
    constexpr size_t kMostPairs = 10'000'000;
    size_t pairs = 0;
    const Parameter& objects = entity["RelatedObjects"];
    entity[relating].for_each([&](const Parameter& reference) {
      // IFC2X3's overrides change a shared set for one element, so the relationship itself stands as its set.
      const uint64_t target =
          entity.is("IfcRelOverridesProperties") ? entity.place().ref : reference.reference().value_or(0);
      objects.for_each([&](const Parameter& object) {
        if (++pairs > kMostPairs) object.fail(fmt::format("it is past the limit of {} assignments", kMostPairs));
        const ElementId element = table.referred_to(object);
        if (element != kNoElement) out.push_back({.target = target, .element = element});
      });
    });
  };
  return decoding.collect<Assignment>(decoding.document.listed(relationship), read);
}

}  // namespace bimq::ifc
