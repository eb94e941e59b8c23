#include "sources/ifc/ifc_model.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "geometry/solid.hpp"
#include "model/hierarchy.hpp"
#include "sources/ifc/classifications.hpp"
#include "sources/ifc/details.hpp"
#include "sources/ifc/facts.hpp"
#include "sources/ifc/location.hpp"
#include "sources/ifc/materials.hpp"
#include "sources/ifc/other_ids.hpp"
#include "sources/ifc/property_store.hpp"
#include "sources/ifc/relations.hpp"
#include "sources/ifc/shapes/store.hpp"
#include "sources/ifc/statements.hpp"

namespace bimq::ifc {
namespace {

class IfcModel final : public Model, public Details {
 public:
  IfcModel(std::shared_ptr<const Bytes> file, const step::ScanOptions& options,
           std::shared_ptr<const Transcript> transcript)
      : decoding_(std::move(file), options, std::move(transcript)), facts_(read_facts(decoding_)), table_(decoding_) {
    if (facts_.statements == 0) {
      throw Error(ErrorKind::kInput, "the model is empty: no statement follows the header",
                  place_of(facts_.name, decoding_.document.header().end.line));
    }
    resolve_hierarchy(table_.elements, [this](Relation relation) -> const Links& { return links(relation); });
    table_.inherit_from_types(fold_case(facts_.authoring_tool).find("revit") != std::string::npos);
  }

  [[nodiscard]] const FileFacts& facts() const override { return facts_; }
  [[nodiscard]] std::span<const Element> elements() const override { return table_.elements; }
  [[nodiscard]] ElementId element_with_ref(uint64_t ref) const override { return table_.with_ref(ref); }

  void load_properties(std::span<const ElementId> elements) const override { properties().load(elements); }
  [[nodiscard]] PropertySets property_sets(ElementId element) const override { return properties().sets_of(element); }

  [[nodiscard]] MaterialParts materials(ElementId element) const override {
    return materials_.get([&] { return read_materials(decoding_, table_); })[element];
  }

  [[nodiscard]] std::string profile_name(uint64_t profile_ref) const override {
    std::string name;
    decoding_.with_decoder([&](Decoder& decoder) {
      if (Entity profile; decoder.geometry().load(profile_ref, profile)) name = profile["ProfileName"].string();
    });
    return name;
  }

  [[nodiscard]] std::span<const Classification> classifications(ElementId element) const override {
    return classifications_.get([&] { return read_classifications(decoding_, table_); }).of(element);
  }

  [[nodiscard]] const Links& links(Relation relation) const override {
    return links_.at(static_cast<size_t>(relation)).get([&] { return read_links(decoding_, table_, relation); });
  }

  [[nodiscard]] std::optional<double> elevation(ElementId storey) const override {
    const auto& all = elevations_.get([&] {
      boost::unordered_flat_map<ElementId, std::optional<double>> read;
      for (ElementId id = 0; id < table_.elements.size(); ++id) {
        if (table_.elements[id].ifc_class->is("IfcBuildingStorey")) read[id] = read_elevation(decoding_, table_, id);
      }
      return read;
    });
    const auto found = all.find(storey);
    return found != all.end() ? found->second : std::nullopt;
  }

  [[nodiscard]] Datum georeference() const override {
    return georeference_.get([&] { return read_georeference(decoding_); });
  }

  void load_measures(std::span<const ElementId> elements) const override { shapes().load(elements); }
  [[nodiscard]] const geometry::Measures& measures(ElementId element) const override {
    return shapes().measures(element);
  }
  [[nodiscard]] geometry::Body body(ElementId element) const override { return shapes().body(element); }

  [[nodiscard]] std::vector<uint64_t> other_refs_with_id(std::string_view id) const override {
    return other_ids_.get([&] { return OtherIds(decoding_); }).find(id);
  }

  [[nodiscard]] std::optional<Statement> statement(uint64_t ref, const Censor* censor) const override {
    const step::Entry* entry = decoding_.document.index().find(ref);
    if (entry == nullptr) entry = decoding_.document.geometry_index().find(ref);
    if (entry == nullptr) return std::nullopt;
    return read_statement(decoding_, *entry, decoding_.document.vocabulary().class_of(*entry), censor);
  }

  [[nodiscard]] Statement statement_of(ElementId element, const Censor* censor) const override {
    return read_statement(decoding_, table_.statements[element]->entry, *table_.elements[element].ifc_class, censor);
  }

  [[nodiscard]] uint64_t bytes_in_memory() const override {
    constexpr size_t kTablesPerElement = 400;  // An estimate for links, assignments and caches.
    return decoding_.document.bytes_in_memory() + (table_.elements.size() * kTablesPerElement);
  }

  [[nodiscard]] std::vector<Resource> resources(schema::Term ifc_class) const override {
    return details_.resources(ifc_class);
  }
  [[nodiscard]] std::span<const std::string_view> texts(Text kind, uint64_t ref) const override {
    return details_.texts(kind, ref);
  }

 private:
  const PropertyStore& properties() const {
    return properties_.get([&] { return PropertyStore(decoding_, table_); });
  }

  const ShapeStore& shapes() const {
    return shapes_.get(
        [&] { return ShapeStore(decoding_, table_, links(Relation::kHasOpening), links(Relation::kAggregates)); });
  }

  Decoding decoding_;
  FileFacts facts_;
  ElementTable table_;
  std::array<Lazy<Links>, kRelationKinds> links_;
  Lazy<PropertyStore> properties_;
  Lazy<std::vector<MaterialParts>> materials_;
  Lazy<Buckets<Classification>> classifications_;
  Lazy<boost::unordered_flat_map<ElementId, std::optional<double>>> elevations_;
  Lazy<Datum> georeference_;
  Lazy<OtherIds> other_ids_;
  Lazy<ShapeStore> shapes_;
  DetailStore details_{decoding_};
};

}  // namespace

std::shared_ptr<const Model> read_model(std::shared_ptr<const Bytes> file, const step::ScanOptions& options,
                                        std::shared_ptr<const Transcript> transcript) {
  return std::make_shared<IfcModel>(std::move(file), options, std::move(transcript));
}

}  // namespace bimq::ifc
