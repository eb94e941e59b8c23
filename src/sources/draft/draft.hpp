#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <functional>
#include <memory>

#include "base/bytes.hpp"
#include "model/model.hpp"
#include "model/names.hpp"
#include "model/repertoire.hpp"
#include "sources/extent.hpp"

namespace bimq {

// A model in the making, for a format that is read in one pass. Its reader says what there is, in IFC4's classes and in
// SI; ordering, hierarchy, measures and citing follow from that. For one thread at a time.
class Draft {
 public:
  // An element's position in the order of adding.
  using Handle = uint32_t;
  // Called when the shape is needed, from any thread, perhaps many times. It may throw Unbuildable.
  using Shape = std::function<geometry::Body()>;

  // `id_kind` is a literal, and `repertoire` is static.
  Draft(std::shared_ptr<const Bytes> file, std::string format, std::string_view id_kind, const Repertoire& repertoire);

  // Something that can be cited: an XML element, a JSON object, a row. Refs count from 1 in the order of these calls.
  // An element has a record of its own. Its values may share that, or have theirs; a record that holds several values
  // must be an element's or a set's, or a policy could not cite it.
  Place record(uint64_t line, Extent extent);
  // For a record whose end was not known at first.
  Extent& extent(Place place) { return extents_[place.ref - 1]; }

  // These give copies that live as long as the model. All text that is put in an Element, Value, MaterialPart or
  // Classification must be such a copy, or a literal.
  std::string_view text(std::string_view text) { return writer_.text(text); }
  const Name* name(std::string_view text);
  template <typename Item>
  std::span<const Item> keep(std::span<const Item> items) {
    return writer_.copy<Item>(items);
  }
  // "IfcAreaMeasure" has the unit m2. Give `unit` for a currency, or for one that was not converted.
  const ValueType& value_type(std::string_view ifc_type, std::string_view unit = {});

  // An empty id becomes the ref. The format's own class is kept as the attribute NativeClass.
  Handle add(schema::Term ifc_class, std::string_view id, Place place, std::string_view native_class);
  // For its name and other text, class and flaws. Its type, parent, storey and space follow from the links.
  Element& operator[](Handle element) { return entries_[element].element; }
  [[nodiscard]] size_t size() const { return entries_.size(); }

  Property property(std::string_view name, Value value, Place place);
  // Elements may share a set.
  const PropertySet* make_set(std::string_view name, std::span<const Property> properties, Place place,
                              PropertySet::Kind kind = PropertySet::Kind::kProperties);
  void attach(Handle element, const PropertySet* set) { entries_[element].sets.push_back(set); }
  // Name, LongName, Description, Tag and ObjectType are attributes already.
  void add_attribute(Handle element, const Property& attribute) { entries_[element].attributes.push_back(attribute); }
  // From keep(), so that elements can share them.
  void set_materials(Handle element, MaterialParts parts) { entries_[element].materials = parts; }
  void classify(Handle element, const Classification& classification);
  // Either end may be kNoElement, for a reference that leads nowhere.
  void link(Relation relation, Handle from, Handle to, Place place, Link::Side side = Link::Side::kUnstated);
  void set_elevation(Handle storey, double metres) { entries_[storey].elevation = metres; }
  void set_shape(Handle element, Shape shape) { entries_[element].shape = std::move(shape); }

  FileFacts facts;
  Datum georeference = Datum::object();
  // A record's text, as UTF-8 of at most limits::kCitedBytes + 1. By default the file's bytes. Any thread may call.
  std::function<std::string(Extent)> quote;
  // For a workbook, in which lines are rows.
  std::function<std::string_view(Extent)> sheet_of;
  uint64_t other_bytes = 0;  // What the shapes and these two hold in memory.

 private:
  friend class DraftedModel;

  struct Entry {
    Element element;
    std::string_view native_class;
    std::vector<Property> attributes;
    std::vector<const PropertySet*> sets;
    std::vector<Classification> classifications;
    MaterialParts materials;
    std::optional<double> elevation;
    Shape shape;
  };

  Arena arena_;
  ArenaWriter writer_{arena_};
  NameTable name_table_{arena_};
  std::array<const Name*, 1024> recent_names_{};                    // A few names are asked for millions of times.
  boost::unordered_flat_map<std::string_view, const Name*> names_;  // Spares the table's lock.
  boost::unordered_flat_map<std::pair<const Name*, const Name*>, const ValueType*> value_types_;
  std::deque<Extent> extents_;
  std::deque<Entry> entries_;
  std::array<std::vector<Link>, kRelationKinds> links_;
};

// IFC4's, or else that of another release. Null if there is none.
const schema::Class* ifc_class_named(std::string_view name);

std::shared_ptr<const Model> finish(std::unique_ptr<Draft> draft);

}  // namespace bimq
