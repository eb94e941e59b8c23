#include "sources/speckle/graph.hpp"

#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_set.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "sources/speckle/elements.hpp"
#include "sources/speckle/ifc_elements.hpp"
#include "sources/speckle/shapes.hpp"

namespace bimq::speckle {
namespace {

// Members of an element that describe it, and hold no other.
constexpr std::array<std::string_view, 12> kOwnMembers = {
    "displayValue", "displayMesh", "definition", "blockDefinition",    "transform",      "parameters",
    "properties",   "level",       "topLevel",   "materialQuantities", "renderMaterial", "__closure"};

// What Revit builds its wholes of. Any other child, such as a door, is only hosted.
bool is_part(const Element& child, const Element& holder) {
  return child.ifc_class == holder.ifc_class || child.is_a("IfcPlate") || child.is_a("IfcMember") ||
         (holder.is_a("IfcStair") && !child.is_a("IfcRailing")) || holder.is_a("IfcRailing");
}

class Graph {
 public:
  Graph(const std::shared_ptr<Store>& store, Draft& draft)
      : store_(store), reading_(draft, *store), elements_(reading_), ifc_elements_(reading_) {}

  void read() {
    const bool is_whole = store_->count_missing() == 0;
    for (const Located& root : store_->roots()) {
      // A queue, since a chain of references can be as long as the file.
      for (waiting_.push_back({root, {.may_be_orphan = !is_whole}}); !waiting_.empty(); waiting_.pop_front()) {
        const Loader::Scope scope(reading_.loader);
        visit(reading_.loader.load(waiting_.front().first), waiting_.front().second);
      }
    }
    for (const Located& type : listed_types_) {
      const Loader::Scope scope(reading_.loader);
      elements_.types().add_listed(reading_.loader.load(type));
    }
    ifc_elements_.finish();
    reading_.structure.link_all();
    if (ifc_elements_.count() > 0 && !has_other_elements_) reading_.draft.facts.id_kind = "IfcGloballyUniqueId";
  }

 private:
  struct Context {
    Draft::Handle holder = kNoElement;
    Draft::Handle mentioner = kNoElement;  // An element that refers to it, but not as a child.
    bool may_be_orphan = false;  // A root, in a file that lacks objects.
  };

  void visit(const Node& node, Context context) {
    if (node->size() == 0) return;
    if (node->is_array()) return for_each(node, [&](const Node& item) { visit(item, context); });
    if (!node.referenced_id().empty()) return enqueue(node, context);
    const Identity identity = identify(node);
    if (note_part(node) || identity.role == Role::kOther) return;
    const bool is_held = std::exchange(context.may_be_orphan, false) || context.holder != kNoElement || context.mentioner != kNoElement;
    if (identity.role == Role::kGeometry && is_held) return;
    // The hash is of the content, so an object that is written out twice is one.
    const bool is_hashed = !node.text("speckle_type").empty() && !node.text("id").empty();
    if (is_hashed && !hashes_.emplace(node.text("id")).second) return;

    const Loader::Scope scope(reading_.loader);
    read_proxies(node);
    if (identity.role == Role::kType) return listed_types_.push_back(node.located());
    if (identity.role == Role::kProject) return elements_.read_project(node);
    if (identity.role != Role::kContainer) return visit_element(node, identity, context);
    for_each(node, [&](const Node& member) {
      if (!member->key().ends_with("Proxies") && member->key() != "__closure") visit(member, context);
    });
  }

  void visit_element(const Node& object, const Identity& identity, Context context) {
    Draft& draft = reading_.draft;
    const size_t misses = reading_.loader.misses();
    const Draft::Handle element = read_element(object, identity);
    if (context.holder != kNoElement && context.holder != element) {
      Structure::Placing& placing = reading_.structure[element];
      placing.holder = context.holder;
      placing.is_part = identity.role == Role::kIfcElement || is_part(draft[element], draft[context.holder]);
    }
    if (has_shape(object))
      draft.set_shape(element, [store = store_, located = object.located()] { return read_body(*store, located); });
    if (reading_.loader.misses() > misses || lacks_any(object["displayValue"]) || lacks_any(object["displayMesh"]))
      draft[element].flaws.add(Flaw::kMissingReference);
    if (identity.role == Role::kGeometry) return;
    for_each(object, [&](const Node& member) {
      const std::string_view key = Node::unmarked(member->key());
      if (member->size() == 0 || std::ranges::count(kOwnMembers, key) > 0 || key.ends_with("Proxies")) return;
      if (Node::holds_children(member->key())) {
        visit(member, {.holder = element});
      } else if (!(member->is_array() ? member.with(*member->begin()) : member).referenced_id().empty()) {
        visit(member, {.mentioner = element});
      }
    });
  }

  Draft::Handle read_element(const Node& object, const Identity& identity) {
    if (identity.role == Role::kIfcElement) return ifc_elements_.read(object, identity);
    has_other_elements_ = true;
    if (identity.role == Role::kLevel) return elements_.read_level(object, object.text("applicationId"));
    return elements_.read(object, identity);
  }

  [[nodiscard]] bool lacks_any(const Node& node) const {
    const auto lacks = [&](const Node& one) {
      const std::string_view definition = one.text("definitionId");
      return (!one.referenced_id().empty() && store_->find(one.referenced_id()) == nullptr) ||
             (!definition.empty() && !store_->definitions.contains(definition));
    };
    bool found = lacks(node);
    if (node->is_array()) for_each(node, [&](const Node& item) { found = found || lacks(item); });
    return found;
  }

  void enqueue(const Node& reference, Context context) {
    if (const Located* object = store_->find(reference.referenced_id())) {
      if (queued_.insert(object).second) waiting_.emplace_back(*object, context);
    } else if (context.mentioner != kNoElement) {
      reading_.draft[context.mentioner].flaws.add(Flaw::kMissingReference);
    } else {
      fail_incomplete(reference);
    }
  }

  [[noreturn]] void fail_incomplete(const Node& reference) const {
    throw Error(ErrorKind::kInput,
                fmt::format("the file is incomplete: it lacks {} that it refers to, such as the child {}, so no count "
                            "would be right; save the whole version with bimq pull",
                            counted(std::max<size_t>(store_->count_missing(), 1), "object"),
                            in_quotes(reference.referenced_id())),
                place_of(store_->file().name(), reference.located().line));
  }

  // A definition's geometry is listed among the elements, but only its instances are in the building.
  bool note_part(const Node& object) {
    const auto part = store_->parts.find(object.text("applicationId"));
    if (part == store_->parts.end()) return false;
    if (!part->second) part->second = object.located();
    return true;
  }

  // Calls read(proxy, ids) for each proxy of that list.
  template <typename Read>
  void for_each_proxy(const Node& list, Read read) {
    for_each(list, [&](const Node& item) {
      const Loader::Scope scope(reading_.loader);
      const Node proxy = follow_needed(item);
      std::vector<std::string> ids;
      for_each(proxy["objects"], [&](const Node& id) {
        if (!id->text().empty()) ids.emplace_back(id->text());
      });
      read(proxy, ids);
    });
  }

  Node follow_needed(const Node& node) {
    if (!node.referenced_id().empty() && store_->find(node.referenced_id()) == nullptr) fail_incomplete(node);
    return reading_.loader.follow(node);
  }

  void read_proxies(const Node& object) {
    const auto add_members = [&](Draft::Handle group, const std::vector<std::string>& ids) {
      for (const std::string& id : ids) reading_.structure.add_member(group, reading_.draft.text(id));
    };
    for_each_proxy(object["instanceDefinitionProxies"], [&](const Node& proxy, const std::vector<std::string>& ids) {
      store_->definitions.emplace(proxy.text("applicationId"), ids);
      for (const std::string& id : ids) store_->parts.try_emplace(id);
    });
    for_each_proxy(object["levelProxies"], [&](const Node& proxy, const std::vector<std::string>& ids) {
      const Node level = follow_needed(proxy["value"]);
      if (!level->is_object()) return;
      const Identity identity = identify(level);
      const std::string_view id = (proxy["applicationId"]->is_null() ? level : proxy).text("applicationId");
      add_members(
          identity.role == Role::kIfcElement ? ifc_elements_.read(level, identity) : elements_.read_level(level, id),
          ids);
    });
    for (const auto& [key, name] : {std::pair("systemProxies", "IfcSystem"), {"groupProxies", "IfcGroup"}}) {
      for_each_proxy(object[key], [&, name = name](const Node& proxy, const std::vector<std::string>& ids) {
        const Draft::Handle group =
            reading_.add(proxy, *ifc_class_named(name), proxy.text("applicationId"), identify(proxy).native_class);
        reading_.draft[group].name = reading_.draft.text(proxy.text("name"));
        add_members(group, ids);
      });
    }
  }

  std::shared_ptr<Store> store_;
  Reading reading_;
  Elements elements_;
  IfcElements ifc_elements_;
  std::deque<std::pair<Located, Context>> waiting_;
  boost::unordered_flat_set<const Located*> queued_;
  boost::unordered_flat_set<std::string> hashes_;
  std::vector<Located> listed_types_;
  bool has_other_elements_ = false;
};

}  // namespace

void read_graph(const std::shared_ptr<Store>& store, Draft& draft) { Graph(store, draft).read(); }

}  // namespace bimq::speckle
