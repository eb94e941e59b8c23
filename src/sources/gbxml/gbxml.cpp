#include "sources/gbxml/gbxml.hpp"

#include "base/ascii.hpp"
#include "base/limits.hpp"
#include "base/system.hpp"
#include "sources/gbxml/facts.hpp"
#include "sources/gbxml/surfaces.hpp"

namespace bimq::gbxml {
namespace {

class Reader final : public TreeHandler {
 public:
  explicit Reader(Draft& draft) : draft_(draft) {}

  void open(const Node& container) override {
    if (containers_.empty()) {
      fields_.units = Units(container, draft_.facts.name);
      read_root(container, fields_.units, draft_.facts);
      containers_.push_back(fields_.add("IfcProject", container));
      return;
    }
    const Draft::Handle element =
        container.name == "Campus" ? fields_.add("IfcSite", container) : fields_.add("IfcBuilding", container);
    draft_.link(Relation::kAggregates, containers_.back(), element, draft_[element].place());
    containers_.push_back(element);
  }

  void close(const Node& container) override {
    const Draft::Handle element = containers_.back();
    containers_.pop_back();
    draft_.extent(draft_[element].place()) = container.extent;
    if (containers_.empty()) return;
    fields_.name(element, container);
    Fields fields = fields_.read(container, draft_[element].place());
    if (container.name == "Campus") read_location(container, fields_.units, draft_);
    const std::optional<Property> address = extract(fields.own, "StreetAddress");
    fields_.add_attribute(element, "BuildingAddress", address);
    if (address && !address->unfilled) draft_.georeference.set("building_address", address->value.datum());
    fields_.attach(element, std::move(fields));
  }

  void take(const Node& part) override {
    if (part.name == "Surface") return surfaces_.add(part, containers_.back());
    if (part.name == "Space") return spaces_.add_space(part, containers_.back());
    if (part.name == "BuildingStorey") return spaces_.add_storey(part, containers_.back());
    if (part.name == "Zone") return spaces_.add_zone(part);
    if (part.name == "Layer") return constructions_.add_layer(part);
    if (part.name == "Material") return constructions_.add_material(part);
    if (part.name == "DocumentHistory") return read_history(part, draft_.facts);
    constructions_.add_type(part);
  }

  // References may point forwards, so they are followed last.
  void finish() {
    spaces_.link();
    surfaces_.link(spaces_);
    spaces_.give_shapes();
    constructions_.finish();
    draft_.facts.notes.emplace_back(
        "gbXML is an energy model: a wall, slab or roof here is a surface with no thickness, and one built wall may "
        "be many. Its systems, schedules and results are not read.");
  }

 private:
  Draft& draft_;
  FieldReader fields_{draft_};
  Constructions constructions_{draft_, fields_};
  Spaces spaces_{draft_, fields_};
  Surfaces surfaces_{draft_, fields_, constructions_};
  std::vector<Draft::Handle> containers_;
};

// Of a file that Expat has read, which does not tell. Its first character is a byte order mark or ASCII.
const char* encoding_of(std::string_view start, std::string_view declared) {
  if (start.starts_with("\xFE\xFF") || start[0] == '\0') return "UTF-16BE";
  if (start.starts_with("\xFF\xFE") || start[1] == '\0') return "UTF-16LE";
  return equals_ignoring_case(declared, "ISO-8859-1") ? "ISO-8859-1" : "UTF-8";
}

}  // namespace

// Not by parsing, so that a file with a fault before its root is still told what that is.
bool recognises(const Bytes& /*file*/, std::string_view start) {
  const size_t first = start.find_first_not_of(std::string_view("\xEF\xBB\xBF\xFF\xFE\0 \t\r\n", 10));
  if (first == std::string_view::npos || start[first] != '<') return false;
  std::string narrow(start);
  std::erase(narrow, '\0');
  return narrow.find("<gbXML") != std::string::npos || narrow.find(":gbXML") != std::string::npos ||
         narrow.find("<!DOCTYPE gbXML") != std::string::npos;
}

std::shared_ptr<const Model> read_model(std::shared_ptr<const Bytes> file, const OpenOptions& /*options*/) {
  auto draft = std::make_unique<Draft>(file, "gbXML", "gbXML id", repertoire());
  draft->facts.ids_are_local = true;
  std::string declared;
  {
    Reader reader(*draft);
    declared = read_trees(*file, *draft, reader);
    reader.finish();
  }
  const char* encoding = encoding_of(file->slice(0, 2), declared);
  draft->quote = [file = std::move(file), encoding](Extent extent) {
    // Enough to pass the limit, at two bytes a character and with the last one cut.
    std::string bytes = file->slice(extent.offset, std::min<uint64_t>(extent.length, 2 * (limits::kCitedBytes + 4)));
    return take_as_utf8(bytes, encoding).substr(0, limits::kCitedBytes + 1);
  };
  return finish(std::move(draft));
}

}  // namespace bimq::gbxml
