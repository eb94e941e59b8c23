#pragma once

#include "query/registry.hpp"
#include "workspace/workspace.hpp"

// bim_models, the one tool that is about no model and so is not in the registry.
namespace bimq::mcp {

// Its name, description and parameters; it has no `run`.
const Primitive& models_tool();

// In the shape of every other answer.
Datum list_models(const Workspace& workspace, const Arguments& arguments);

}  // namespace bimq::mcp
