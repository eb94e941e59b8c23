#pragma once

#include "sources/gbxml/fields.hpp"

// What a gbXML file says of itself and of its whereabouts.
namespace bimq::gbxml {

void read_root(const Node& root, const Units& units, FileFacts& facts);
void read_history(const Node& history, FileFacts& facts);
void read_location(const Node& campus, const Units& units, Draft& draft);

}  // namespace bimq::gbxml
