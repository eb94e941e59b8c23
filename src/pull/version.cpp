#include "pull/version.hpp"

#include "base/text.hpp"

namespace bimq::pull {
namespace {

constexpr size_t kMostPages = 100;
constexpr size_t kModelsShown = 25;

[[noreturn]] void fail_several(const std::vector<std::string>& links) {
  std::string message = fmt::format(
      "this address names {} models; pull each into a file in one folder, and give that folder as the model:",
      links.size());
  for (size_t at = 0; at < std::min(links.size(), kModelsShown); ++at) message += "\n  " + links[at];
  if (links.size() > kModelsShown) message += fmt::format("\n  and {} more", links.size() - kModelsShown);
  throw Error(ErrorKind::kUsage, message);
}

Datum ask_project(Server& server, const Address& address, std::string_view declared, std::string_view selection,
                  Datum variables) {
  const std::string query =
      fmt::format("query($projectId: String!{}) {{ project(id: $projectId) {{ {} }} }}", declared, selection);
  Datum project = server.query(query, variables.set("projectId", address.project))["project"];
  if (project.is_null())
    throw Error(ErrorKind::kInput, fmt::format("{} has no project {}", server.address(), address.project));
  return project;
}

Resource only_model(Server& server, const Address& address, const std::string& folder) {
  std::vector<std::string> links;
  Resource found;
  Datum cursor;
  for (size_t pages = 0; pages == 0 || !cursor.is_null(); ++pages) {
    if (pages == kMostPages) throw usage_error("this project has too many models to list; give one model's address");
    const Datum page = ask_project(server, address, ", $cursor: String",
                                   "models(limit: 100, cursor: $cursor) { cursor items { id name } }",
                                   Datum::object().set("cursor", cursor))["models"];
    const Datum::List* models = page["items"].items();
    if (models == nullptr || models->empty()) break;
    for (const Datum& model : *models) {
      const std::string name = fold_case(model["name"].text()) + '/';
      if (!is_id(model["id"].text()) || (!folder.empty() && !name.starts_with(fold_case(folder) + '/'))) continue;
      found = {.model = std::string(model["id"].text())};
      links.push_back(address.link_to(found) + "  " + server.quoted(model["name"].text()));
    }
    cursor = page["cursor"];
  }
  if (links.empty()) throw Error(ErrorKind::kInput, "this address names no model that the server has");
  if (links.size() > 1) fail_several(links);
  return found;
}

Datum ask_version(Server& server, const Address& address, const Resource& resource) {
  const bool latest = resource.version.empty();
  const bool by_name = !resource.name.empty();
  std::string selection = latest ? "versions(limit: 1) { items { id referencedObject } }"
                                 : "version(id: $versionId) { id referencedObject }";
  std::string declared;
  Datum variables = Datum::object();
  const auto declare = [&](std::string_view name, const std::string& value) {
    declared += fmt::format(", ${}: String!", name);
    variables.set(name, value);
  };
  if (!latest) declare("versionId", resource.version);
  if (by_name) {
    declare("name", resource.name);
    selection = "modelByName(name: $name) { " + selection + " }";
  } else if (!resource.model.empty()) {
    declare("modelId", resource.model);
    selection = "model(id: $modelId) { " + selection + " }";
  }
  const Datum project = ask_project(server, address, declared, selection, variables);
  const Datum& holder = !by_name && resource.model.empty() ? project : project[by_name ? "modelByName" : "model"];
  if (holder.is_null()) throw Error(ErrorKind::kInput, "the project has no such model");
  if (!latest && holder["version"].is_null()) throw Error(ErrorKind::kInput, "the project has no such version");
  if (!latest) return holder["version"];
  const Datum::List* versions = holder["versions"]["items"].items();
  if (versions == nullptr || versions->empty())
    throw Error(ErrorKind::kInput, "this model has no version: nothing has been published to it");
  return versions->front();
}

}  // namespace

Version find_version(Server& server, const Address& address) {
  if (address.resources.size() > 1) {
    std::vector<std::string> links;
    for (const Resource& resource : address.resources) links.push_back(address.link_to(resource));
    fail_several(links);
  }
  Resource resource = address.resources.front();
  if (!resource.object.empty()) return {.root = resource.object};
  if (resource.model.empty() && resource.version.empty() && resource.name.empty())
    resource = only_model(server, address, resource.folder);

  const Datum version = ask_version(server, address, resource);
  const std::string_view root = version["referencedObject"].text();
  if (root.empty()) {
    throw Error(ErrorKind::kInput,
                "the server withholds this version, as it does those older than the workspace's plan keeps; pull a "
                "newer one");
  }
  if (root.starts_with("bundle.")) {
    throw Error(ErrorKind::kInput,
                "this version is stored as a Parquet bundle, which bimq does not read; export IFC from the authoring "
                "tool, or pull an earlier version (MODEL@VERSION) that was published as JSON objects");
  }
  if (!is_id(root) || !is_id(version["id"].text()))
    throw Error(ErrorKind::kSystem, fmt::format("{} gave a version with a malformed id", server.address()));
  return {.id = std::string(version["id"].text()), .root = std::string(root)};
}

}  // namespace bimq::pull
