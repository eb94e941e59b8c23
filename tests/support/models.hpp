#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "sources/open.hpp"

namespace bimq::test {

inline constexpr std::array kSchemas = {"IFC2X3", "IFC4", "IFC4X3_ADD2"};

// A whole file around the statements. Its header shares their first line, so their line numbers stay as they are.
// The word GUID stands for a valid GlobalId, in quotes, that is different each time and rises through the file.
// Attributes that are left off the end read as null:
//
//   #1=IFCWALL(GUID,$,'North wall');
std::string ifc_text(std::string_view statements, std::string_view schema = "IFC4");

// Each of these two is named test.ifc.
std::shared_ptr<const Model> open_text(std::string text, const OpenOptions& options = {});
std::shared_ptr<const Model> inline_model(std::string_view statements, std::string_view schema = "IFC4");

std::string fixture_path(std::string_view name);
std::string fixture_text(std::string_view name);
std::shared_ptr<const Model> fixture_model(std::string_view name);

// These throw if there is no such element.
ElementId id_of(const Model& model, uint64_t ref);
ElementId id_named(const Model& model, std::string_view name);
const Element& element_at(const Model& model, uint64_t ref);

// From "Set.Name" to the value as JSON with its unit: `2.75 m`, `"EI60"`, `[1.2,2.4] m`. Without the attributes.
using Values = std::map<std::string, std::string>;
Values values_of(PropertySets sets);
Values values_of(const Model& model, uint64_t ref);
// The same for an element's attributes, by their bare names.
Values attributes_of(const Model& model, uint64_t ref);

// Asks the model for everything that it has, and writes that down.
std::string read_everything(const Model& model);

}  // namespace bimq::test
