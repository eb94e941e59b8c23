#include "sources/gbxml/kinds.hpp"

#include <algorithm>
#include <array>

#include "base/ascii.hpp"

namespace bimq::gbxml {
namespace {

using enum Link::Side;

constexpr Kind kUnknownKind{"", "IfcBuildingElementProxy"};

constexpr auto kSurfaces = std::to_array<Kind>({
    {"ExteriorWall", "IfcWall", "", "IfcWallType", "Pset_WallCommon", kExternal},
    {"InteriorWall", "IfcWall", "", "IfcWallType", "Pset_WallCommon", kInternal},
    {"UndergroundWall", "IfcWall", "", "IfcWallType", "Pset_WallCommon", kExternal},
    {"InteriorFloor", "IfcSlab", "FLOOR", "IfcSlabType", "Pset_SlabCommon", kInternal},
    {"ExposedFloor", "IfcSlab", "FLOOR", "IfcSlabType", "Pset_SlabCommon", kExternal},
    {"RaisedFloor", "IfcSlab", "FLOOR", "IfcSlabType", "Pset_SlabCommon", kExternal},
    {"SlabOnGrade", "IfcSlab", "BASESLAB", "IfcSlabType", "Pset_SlabCommon", kExternal},
    {"UndergroundSlab", "IfcSlab", "BASESLAB", "IfcSlabType", "Pset_SlabCommon", kExternal},
    {"UndergroundCeiling", "IfcSlab", "ROOF", "IfcSlabType", "Pset_SlabCommon", kExternal},
    {"Roof", "IfcRoof", "", "IfcRoofType", "Pset_RoofCommon", kExternal},
    {"Ceiling", "IfcCovering", "CEILING", "IfcCoveringType", "Pset_CoveringCommon", kInternal},
    {"Shade", "IfcShadingDevice", "", "IfcShadingDeviceType", "Pset_ShadingDeviceCommon"},
    {"Air", "IfcVirtualElement", "", "", "", kInternal},
    {"FreestandingColumn", "IfcColumn", "", "IfcColumnType", "Pset_ColumnCommon"},
    {"EmbeddedColumn", "IfcColumn", "", "IfcColumnType", "Pset_ColumnCommon"},
});

constexpr auto kOpenings = std::to_array<Kind>({
    {"FixedWindow", "IfcWindow", "WINDOW", "IfcWindowType", "Pset_WindowCommon"},
    {"OperableWindow", "IfcWindow", "WINDOW", "IfcWindowType", "Pset_WindowCommon"},
    {"FixedSkylight", "IfcWindow", "SKYLIGHT", "IfcWindowType", "Pset_WindowCommon"},
    {"OperableSkylight", "IfcWindow", "SKYLIGHT", "IfcWindowType", "Pset_WindowCommon"},
    {"NonSlidingDoor", "IfcDoor", "DOOR", "IfcDoorType", "Pset_DoorCommon"},
    {"SlidingDoor", "IfcDoor", "DOOR", "IfcDoorType", "Pset_DoorCommon"},
    {"Air", "IfcOpeningElement", "OPENING"},
});

const Kind& among(std::span<const Kind> kinds, std::string_view name) {
  const auto found = std::ranges::find_if(kinds, [&](const Kind& one) { return equals_ignoring_case(one.name, name); });
  return found != kinds.end() ? *found : kUnknownKind;
}

// A set is an XML element, or else one of a few that the reader makes.
bool states_property(std::string_view set, std::string_view name) {
  if (set == "Qto_gbXML" || std::ranges::all_of(set, is_letter)) return true;
  const auto is_among = [&](std::initializer_list<std::string_view> sets) { return std::ranges::count(sets, set) > 0; };
  if (is_among({"Pset_WallCommon", "Pset_SlabCommon", "Pset_RoofCommon", "Pset_CoveringCommon"})) {
    return name == "IsExternal" || name == "ThermalTransmittance";
  }
  return is_among({"Pset_DoorCommon", "Pset_WindowCommon"}) && name == "ThermalTransmittance";
}

}  // namespace

const Kind& surface_kind(std::string_view surface_type) { return among(kSurfaces, surface_type); }
const Kind& opening_kind(std::string_view opening_type) { return among(kOpenings, opening_type); }

const Repertoire& repertoire() {
  static const Repertoire kRepertoire = [] {
    using enum Relation;
    Repertoire made{.classes = {"IfcProject", "IfcSite", "IfcBuilding", "IfcBuildingStorey", "IfcSpace", "IfcZone",
                                "IfcBuildingElementProxy", "IfcBuildingElementProxyType"},
                    .attributes = {{"IfcRoot", "Description"},
                                   {"IfcBuildingStorey", "Elevation"},
                                   {"IfcElement", "OverallWidth"},
                                   {"IfcElement", "OverallHeight"}},
                    .wholes = {{"IfcProject", kAggregates},
                               {"IfcSite", kAggregates},
                               {"IfcBuilding", kAggregates},
                               {"IfcBuildingStorey", kAggregates},
                               {"IfcBuildingStorey", kContains},
                               {"IfcZone", kGroups},
                               {"IfcElement", kHasOpening},
                               {"IfcElement", kIsFilledBy}}};
    for (const std::span<const Kind> kinds : {std::span<const Kind>(kSurfaces), {kOpenings}}) {
      for (const Kind& kind : kinds)
        made.classes.insert(made.classes.end(), {kind.ifc_class, schema::Term(kind.type_class)});
    }
    made.states_property = states_property;
    return made;
  }();
  return kRepertoire;
}

}  // namespace bimq::gbxml
