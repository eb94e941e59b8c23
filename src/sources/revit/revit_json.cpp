#include "sources/revit/revit_json.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "sources/json/encoding.hpp"
#include "sources/revit/records.hpp"

namespace bimq::revit {
namespace {

using Role = RecordReader::Role;

// What a record says of others, which may come later in the file.
struct References {
  std::string_view ifc_guid;
  std::string_view type;
  std::string_view level;
  std::string_view room;
  std::string_view host;
  std::string_view whole;
};

const Repertoire& repertoire() {
  using enum Relation;
  static const Repertoire kRepertoire{.attributes = {{"IfcSpace", "LongName"}, {"IfcBuildingStorey", "Elevation"}},
                                      .wholes = {{"IfcProject", kAggregates},
                                                 {"IfcBuildingStorey", kAggregates},
                                                 {"IfcElement", kAggregates},
                                                 {"IfcBuildingStorey", kContains},
                                                 {"IfcSpace", kContains}}};
  return kRepertoire;
}

class Reader {
 public:
  explicit Reader(const std::shared_ptr<const Bytes>& file)
      : draft_(std::make_unique<Draft>(file, "Revit JSON", "RevitUniqueId", repertoire())),
        walker_(*file),
        records_(*draft_, walker_) {}

  std::shared_ptr<const Model> read() && {
    walker_.enter();
    while (const std::optional<std::string> key = walker_.next_key()) read_member(*key);
    walker_.finish();
    if (draft_->facts.declared_schema.empty()) walker_.fail("the file has no \"version\"");
    for (Draft::Handle element = 0; element < draft_->size(); ++element) by_id_.emplace((*draft_)[element].id, element);
    for (Draft::Handle element = 0; element < draft_->size(); ++element) link(element);
    take_ifc_guids();
    return finish(std::move(draft_));
  }

 private:
  void read_member(std::string_view key) {
    if (key == "version") {
      const std::optional<double> version = walker_.read().number();
      if (!version) walker_.fail("\"version\" must be a number");
      if (version != 1) walker_.fail("this bimq reads version 1 of the Revit JSON; a newer one may read this");
      draft_->facts.declared_schema = "bimq-revit 1";
    } else if (key == "application") {
      draft_->facts.authoring_tool = walker_.read().text();
    } else if (key == "project") {
      project_ = add(Role::kProject);
    } else if (key == "types" || key == "elements") {
      if (walker_.peek() != '[') walker_.fail(fmt::format("\"{}\" must be a list", key));
      for (walker_.enter(); walker_.next_item();) add(key == "types" ? Role::kType : Role::kElement);
    } else {
      walker_.skip();
    }
  }

  Draft::Handle add(Role role) {
    const json::Value& record = walker_.read();
    const Draft::Handle element = records_.read(record, role);
    const auto shared = [&](std::string_view key) { return draft_->name(records_.text(record, key))->text; };
    references_.push_back({draft_->text(records_.text(record, "ifc_guid")), shared("type"), shared("level"),
                           shared("room"), shared("host"), shared("whole")});
    return element;
  }

  // kNoElement for none, or for one that the file lacks.
  Draft::Handle find(std::string_view id, Element& referring) const {
    const auto found = by_id_.find(id);
    if (found == by_id_.end() && !id.empty()) referring.flaws.add(Flaw::kMissingReference);
    return found != by_id_.end() ? found->second : kNoElement;
  }

  void link(Draft::Handle handle) {
    Element& element = (*draft_)[handle];
    const References& to = references_[handle];
    const auto add_link = [&](Relation relation, Draft::Handle from) {
      if (from != kNoElement) draft_->link(relation, from, handle, element.place());
      return from != kNoElement;
    };
    add_link(Relation::kIsTypeOf, find(to.type, element));
    const Draft::Handle level = find(to.level, element);
    const Draft::Handle host = find(to.host, element);
    if (element.is_a("IfcSpatialElement")) {
      add_link(Relation::kAggregates, element.is_a("IfcBuildingStorey") || level == kNoElement ? project_ : level);
      return;
    }
    const bool is_hosted = host != kNoElement && (*draft_)[host].is_a("IfcElement");
    if (is_hosted) add_link(Relation::kConnects, host);
    const bool is_part = add_link(Relation::kAggregates, find(to.whole, element));
    // A room on another level, as for a lamp under a gallery, must not move the element there.
    const Draft::Handle room = find(to.room, element);
    const bool in_room = room != kNoElement && (level == kNoElement || references_[room].level == to.level);
    if (!in_room) add_link(Relation::kReferences, room);
    if (add_link(Relation::kContains, in_room ? room : level) || is_part || host == kNoElement) return;
    add_link(Relation::kContains, is_hosted ? find(references_[host].level, element) : host);
  }

  // With them the file lines up with an IFC export of the same model. A file has one kind of id.
  void take_ifc_guids() {
    const bool all_have_one = std::ranges::none_of(references_, &std::string_view::empty, &References::ifc_guid);
    if (all_have_one) draft_->facts.id_kind = "IfcGloballyUniqueId";
    for (Draft::Handle handle = 0; handle < draft_->size(); ++handle) {
      Element& element = (*draft_)[handle];
      const std::string_view guid = references_[handle].ifc_guid;
      if (all_have_one) {
        element.id = guid;
      } else if (!guid.empty()) {
        draft_->add_attribute(handle, draft_->property("IfcGuid", Value::of_text(guid), element.place()));
      }
    }
  }

  std::unique_ptr<Draft> draft_;
  json::Walker walker_;
  RecordReader records_;
  std::vector<References> references_;  // By handle.
  boost::unordered_flat_map<std::string_view, Draft::Handle> by_id_;
  Draft::Handle project_ = kNoElement;
};

}  // namespace

bool recognises(const Bytes& file, std::string_view start) {
  const std::string text = json::readable_start(file, start);
  return text.starts_with('{') && text.find("\"bimq-revit\"") != std::string::npos &&
         text.find("\"$defs\"") == std::string::npos;
}

std::shared_ptr<const Model> read(std::shared_ptr<const Bytes> file, const OpenOptions& /*options*/) {
  file = json::as_utf8(std::move(file));
  return Reader(file).read();
}

}  // namespace bimq::revit
