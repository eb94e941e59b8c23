#include "sources/speckle/proxies.hpp"

namespace bimq::speckle {

void Proxies::read(const Node& object) {
  for_each(object, [&](const Node& list) {
    const std::string_view key = Node::unmarked(list->key());
    if (!key.ends_with("Proxies") || key == "renderMaterialProxies" || key == "colorProxies") return;
    for_each(list, [&](const Node& item) {
      const Loader::Scope scope(reading_.loader);
      const Node proxy = follow(item);
      if (!proxy->is_object()) return;
      if (key == "instanceDefinitionProxies") read_definition(proxy);
      if (key == "levelProxies") read_level(proxy);
      if (key == "systemProxies") read_group(proxy, "IfcSystem");
      if (key == "groupProxies") read_group(proxy, "IfcGroup");
    });
  });
}

bool Proxies::note_part(const Node& object) {
  const auto part = store_.parts.find(object.text("applicationId"));
  if (part == store_.parts.end()) return false;
  if (!part->second) part->second = object.located();
  return true;
}

Node Proxies::follow(const Node& node) {
  if (!node.referenced_id().empty() && store_.find(node.referenced_id()) == nullptr) store_.fail_incomplete(node);
  return reading_.loader.follow(node);
}

void Proxies::read_definition(const Node& proxy) {
  std::vector<std::string> ids;
  for (const json::Value& id : *proxy["objects"]) {
    if (!id.text().empty()) store_.parts.try_emplace(ids.emplace_back(id.text()));
  }
  store_.definitions.emplace(proxy.text("applicationId"), std::move(ids));
}

void Proxies::read_level(const Node& proxy) {
  const Node level = follow(proxy["value"]);
  if (!level->is_object()) return;
  const Identity identity = identify(level);
  const std::string_view id = (proxy["applicationId"]->is_null() ? level : proxy).text("applicationId");
  const bool is_ifc = identity.role == Role::kIfcElement;
  add_members(is_ifc ? ifc_elements_.read(level, identity) : elements_.read_level(level, id), proxy);
}

void Proxies::read_group(const Node& proxy, std::string_view ifc_class) {
  const Draft::Handle group =
      reading_.add(proxy, *ifc_class_named(ifc_class), proxy.text("applicationId"), identify(proxy).native_class);
  reading_.draft[group].name = reading_.draft.text(proxy.text("name"));
  add_members(group, proxy);
}

void Proxies::add_members(Draft::Handle level_or_group, const Node& proxy) {
  for (const json::Value& id : *proxy["objects"])
    reading_.structure.add_member(level_or_group, reading_.draft.text(id.text()));
}

}  // namespace bimq::speckle
