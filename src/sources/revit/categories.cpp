#include <array>
#include <string>
#include <unordered_map>

#include "base/text.hpp"
#include "schema/schema.hpp"
#include "sources/revit/vocabulary.hpp"

namespace bimq::revit {
namespace {

struct Category {
  std::string_view names;  // Built in, less OST_, and in English where that differs by more than spaces.
  std::string_view ifc_class;
  std::string_view predefined_type;
};

constexpr auto kCategories = std::to_array<Category>({
    {"Levels", "IfcBuildingStorey"},
    {"Rooms, MEPSpaces, Spaces", "IfcSpace"},
    // An area plan overlays the rooms, and must not be summed with them.
    {"Areas", "IfcSpatialZone"},
    {"HVAC_Zones", "IfcZone"},
    {"Grids", "IfcGrid"},
    {"Walls, StackedWalls", "IfcWall"},
    {"Doors", "IfcDoor"},
    {"Windows", "IfcWindow"},
    {"Floors", "IfcSlab", "FLOOR"},
    {"Roofs", "IfcRoof"},
    {"Ceilings", "IfcCovering", "CEILING"},
    {"Columns, StructuralColumns", "IfcColumn"},
    {"StructuralFraming", "IfcBeam"},
    {"StructuralFoundation, Structural Foundations", "IfcFooting"},
    {"StructuralTruss, Structural Trusses", "IfcElementAssembly", "TRUSS"},
    {"StructuralStiffener, Structural Stiffeners, CurtainWallPanels, Curtain Panels", "IfcPlate"},
    {"CurtainWallMullions", "IfcMember", "MULLION"},
    {"CurtaSystem, Curtain Systems", "IfcCurtainWall"},
    {"Rebar, Structural Rebar", "IfcReinforcingBar"},
    {"FabricReinforcement, Structural Fabric Reinforcement", "IfcReinforcingMesh"},
    {"Stairs", "IfcStair"},
    {"StairsRuns, Runs", "IfcStairFlight"},
    {"StairsLandings, Landings", "IfcSlab", "LANDING"},
    {"StairsRailing, Railings", "IfcRailing"},
    {"Ramps", "IfcRamp"},
    {"Parts", "IfcBuildingElementPart"},
    {"Furniture, Casework", "IfcFurniture"},
    {"FurnitureSystems", "IfcSystemFurnitureElement"},
    {"Topography, Toposolid", "IfcGeographicElement", "TERRAIN"},
    {"Planting", "IfcGeographicElement"},
    {"VerticalCirculation", "IfcTransportElement"},
    {"ShaftOpening, Shaft Openings, SWallRectOpening, FloorOpening, RoofOpening", "IfcOpeningElement"},
    {"PipeCurves, Pipes, FlexPipeCurves, Flex Pipes", "IfcPipeSegment"},
    {"PipeFitting, Pipe Fittings", "IfcPipeFitting"},
    {"PipeAccessory, Pipe Accessories, DuctAccessory, Duct Accessories", "IfcFlowController"},
    {"PipeInsulations, DuctInsulations", "IfcCovering", "INSULATION"},
    {"DuctCurves, Ducts, FlexDuctCurves, Flex Ducts", "IfcDuctSegment"},
    {"DuctFitting, Duct Fittings", "IfcDuctFitting"},
    {"DuctTerminal, Air Terminals", "IfcAirTerminal"},
    {"PlumbingFixtures", "IfcSanitaryTerminal"},
    {"Sprinklers", "IfcFireSuppressionTerminal", "SPRINKLER"},
    {"CableTray, Cable Trays", "IfcCableCarrierSegment", "CABLETRAYSEGMENT"},
    {"Conduit, Conduits", "IfcCableCarrierSegment", "CONDUITSEGMENT"},
    {"CableTrayFitting, Cable Tray Fittings, ConduitFitting, Conduit Fittings", "IfcCableCarrierFitting"},
    {"LightingFixtures", "IfcLightFixture"},
    {"LightingDevices", "IfcSwitchingDevice"},
    {"FireAlarmDevices", "IfcAlarm"},
    {"CommunicationDevices, DataDevices, TelephoneDevices", "IfcCommunicationsAppliance"},
    {"ElectricalFixtures", "IfcFlowTerminal"},
    {"MechanicalEquipment, PlumbingEquipment, ElectricalEquipment, SecurityDevices", "IfcDistributionElement"},
    {"PipingSystem, Piping Systems, DuctSystem, Duct Systems", "IfcDistributionSystem"},
    {"GenericModel, Generic Models, SpecialityEquipment, Specialty Equipment, Mass", "IfcBuildingElementProxy"},
});

std::unordered_map<std::string, Kind> kinds_by_key() {
  const schema::Schema& ifc4 = schema::Schema::of(schema::Version::kIfc4);
  std::unordered_map<std::string, Kind> kinds;
  for (const Category& category : kCategories) {
    const schema::Class* type = ifc4.find_class(schema::Term(std::string(category.ifc_class) + "Type"));
    for (const std::string_view name : split(category.names, ',')) {
      kinds[name_key(name)] = {ifc4.find_class(schema::Term(category.ifc_class)),
                               type != nullptr ? type : ifc4.find_class("IfcTypeProduct"), category.predefined_type};
    }
  }
  return kinds;
}

}  // namespace

std::optional<Kind> kind_of(std::string_view category) {
  static const auto kKinds = kinds_by_key();
  const auto found = kKinds.find(name_key(category.starts_with("OST_") ? category.substr(4) : category));
  return found != kKinds.end() ? std::optional(found->second) : std::nullopt;
}

Kind generic_kind() { return kind_of("OST_GenericModel").value_or(Kind()); }

}  // namespace bimq::revit
