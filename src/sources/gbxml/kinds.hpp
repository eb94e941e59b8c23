#pragma once

#include "model/repertoire.hpp"

namespace bimq::gbxml {

// What a surfaceType or an openingType is in IFC.
struct Kind {
  std::string_view name;
  schema::Term ifc_class;
  std::string_view predefined_type;
  std::string_view type_class;  // Of its construction.
  std::string_view common_set;
  Link::Side side = Link::Side::kUnstated;
};

// In any letter case. One that is not known is a proxy.
const Kind& surface_kind(std::string_view surface_type);
const Kind& opening_kind(std::string_view opening_type);

const Repertoire& repertoire();

}  // namespace bimq::gbxml
