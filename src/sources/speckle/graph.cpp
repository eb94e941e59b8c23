#include "sources/speckle/graph.hpp"

#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_set.hpp>

#include "sources/speckle/elements.hpp"
#include "sources/speckle/ifc_elements.hpp"
#include "sources/speckle/proxies.hpp"
#include "sources/speckle/shapes.hpp"

namespace bimq::speckle {
namespace {

// Members of an element that describe it, and hold no other.
constexpr std::array<std::string_view, 12> kOwnMembers = {
    "displayValue", "displayMesh", "definition", "blockDefinition",    "transform",      "parameters",
    "properties",   "level",       "topLevel",   "materialQuantities", "renderMaterial", "__closure"};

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
    bool may_be_orphan = false;            // A root, in a file that lacks objects.
  };

  void visit(const Node& node, Context context) {
    if (node->size() == 0) return;
    if (node->is_array()) return for_each(node, [&](const Node& item) { visit(item, context); });
    if (!node.referenced_id().empty()) return enqueue(node, context);
    const Identity identity = identify(node);
    if (proxies_.note_part(node) || identity.role == Role::kOther) return;
    const bool is_held =
        std::exchange(context.may_be_orphan, false) || context.holder != kNoElement || context.mentioner != kNoElement;
    if (identity.role == Role::kGeometry && is_held) return;
    // The hash is of the content, so an object that is written out twice is one.
    const bool is_hashed = !node.text("speckle_type").empty() && !node.text("id").empty();
    if (is_hashed && !hashes_.emplace(node.text("id")).second) return;

    const Loader::Scope scope(reading_.loader);
    proxies_.read(node);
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
      store_->fail_incomplete(reference);
    }
  }

  std::shared_ptr<Store> store_;
  Reading reading_;
  Elements elements_;
  IfcElements ifc_elements_;
  Proxies proxies_{*store_, reading_, elements_, ifc_elements_};
  std::deque<std::pair<Located, Context>> waiting_;
  boost::unordered_flat_set<const Located*> queued_;
  boost::unordered_flat_set<std::string> hashes_;
  std::vector<Located> listed_types_;
  bool has_other_elements_ = false;
};

}  // namespace

void read_graph(const std::shared_ptr<Store>& store, Draft& draft) { Graph(store, draft).read(); }

}  // namespace bimq::speckle
