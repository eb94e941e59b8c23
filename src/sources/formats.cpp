#include "sources/formats.hpp"

#include <array>

#include "sources/cobie/cobie_model.hpp"
#include "sources/gbxml/gbxml.hpp"
#include "sources/ifc/ifc_model.hpp"
#include "sources/ifcjson/ifcjson.hpp"
#include "sources/revit/revit_json.hpp"
#include "sources/speckle/speckle.hpp"
#include "sources/workbook/workbook.hpp"
#include "step/header.hpp"

namespace bimq {

std::span<const Format> formats() {
  static constexpr auto kFormats = std::to_array<Format>({
      {[](const Bytes& file, std::string_view) { return step::is_exchange_file(file); },
       [](std::shared_ptr<const Bytes> file, const OpenOptions& options) {
         return ifc::read_model(std::move(file), options.scan);
       }},
      {revit::recognises, revit::read},
      {workbook::Workbook::recognises, cobie::read_model, cobie::has_tables},
      {gbxml::recognises, gbxml::read_model},
      {speckle::recognises, speckle::read},
      {ifcjson::recognises, ifcjson::read},  // Last, as it is the least sure of its files.
  });
  return kFormats;
}

}  // namespace bimq
