#include "sources/speckle/revit_types.hpp"

namespace bimq::speckle {

bool RevitTypes::owns(const Node& parameter) { return (*parameter)["isTypeParameter"].boolean().value_or(false); }

RevitTypes::Definition RevitTypes::definition_of(const Node& element) {
  const Node given = element["definition"];
  const std::string_view reference = given.referenced_id();
  if (const auto known = definitions_.find(reference); known != definitions_.end()) return known->second;
  const Loader::Scope scope(reading_.loader);
  const Node object = reading_.loader.follow(given);
  const Node named = object->is_null() ? element : object;
  Definition definition{
      .family = reading_.draft.name(named.text("family")),
      .name = reading_.draft.name(named.text("type").empty() ? object.text("name") : named.text("type")),
      .id = std::string(object.text("applicationId"))};
  if (object->is_null()) return definition;
  definition.at = object.located();
  if (!reference.empty()) definitions_.emplace(reference, definition);
  return definition;
}

RevitTypes::Type& RevitTypes::add(const Key& key, uint64_t content, const revit::Kind& kind, std::string_view id,
                                  const Node& node) {
  const auto& [native_class, family, name] = key;
  Draft& draft = reading_.draft;
  Type& type = types_[key][content];
  type = {.handle = draft.add(kind.type->term, id, reading_.values.place(node), native_class->text)};
  draft[type.handle].name = name->text;
  draft[type.handle].family = family->text;
  return type;
}

void RevitTypes::read_groups(Type& type, const Node& groups) {
  for_each(groups, [&](const Node& group) {
    if (!group->is_object() || is_bookkeeping(group->key())) return;
    std::vector<Property> properties;
    for_each(group, [&](const Node& entry) {
      if (group->key() != "Structure" || !Materials::is_layer(entry)) reading_.values.add(entry, properties);
    });
    reading_.values.attach(type.handle, group->key(), group, properties);
  });
  const Materials::Parts layers = reading_.materials.layers(groups["Structure"]);
  reading_.draft.set_materials(type.handle, reading_.draft.keep<MaterialPart>(layers));
  type.has_layers = !layers.empty();
}

const RevitTypes::Type* RevitTypes::of(const Node& element, const Identity& identity, const Node& parameters,
                                       const Node& groups) {
  const Definition definition = definition_of(element);
  std::vector<Node> own;
  uint64_t content = groups->size() > 0 ? fingerprint(*groups) : 0;
  for_each(parameters, [&](const Node& parameter) {
    if (!owns(parameter)) return;
    own.push_back(parameter);
    size_t mixed = fingerprint((*parameter)["value"]);
    boost::hash_combine(mixed, parameter->key());
    content += mixed;
  });
  // Version 3 says "none" of a room, which has no type.
  if (content == 0 && (definition.name->text.empty() || definition.name->text == "none")) return nullptr;
  const Key key(reading_.draft.name(identity.native_class), definition.family, definition.name);
  if (const auto known = types_[key].find(content); known != types_[key].end()) return &known->second;

  const Loader::Scope scope(reading_.loader);
  Node cited = element["type"]->is_null() ? parameters : element["type"];
  if (groups->size() > 0) cited = groups;
  if (definition.at) cited = reading_.loader.load(*definition.at);
  Type& type = add(key, content, identity.kind, definition.id, cited);
  read_groups(type, groups);
  std::vector<Property> properties;
  for (const Node& parameter : own) reading_.values.add(parameter, properties);
  const Node holder = own.empty() && definition.at ? reading_.loader.follow(cited["parameters"]) : parameters;
  if (own.empty() && definition.at) properties = reading_.values.all_of(holder);
  reading_.values.attach(type.handle, "Type Parameters", holder, properties);
  return &type;
}

void RevitTypes::add_listed(const Node& object) {
  Draft& draft = reading_.draft;
  const Identity identity = identify(object);
  const Key key(draft.name(identity.native_class), draft.name(object.text("family")), draft.name(object.text("type")));
  if (const std::map<uint64_t, Type>& used = types_[key]; !used.empty()) {
    const std::string_view id = object.text("applicationId");
    if (used.size() == 1 && !id.empty()) draft[used.begin()->second.handle].id = draft.text(id);
    return;
  }
  const Type& type = add(key, 0, identity.kind, object.text("applicationId"), object);
  const Node parameters = reading_.loader.follow(object["parameters"]);
  reading_.values.attach(type.handle, "Type Parameters", parameters, reading_.values.all_of(parameters));
}

}  // namespace bimq::speckle
