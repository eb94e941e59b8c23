#include "sources/ifc/details.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "sources/ifc/classifications.hpp"
#include "sources/ifc/property_sets.hpp"

namespace bimq::ifc {
namespace {

using schema::Class;
using Text = Details::Text;
using Found = std::pair<uint64_t, std::string_view>;

std::vector<const step::Entry*> entries_where(const Document& document, const step::Index& index,
                                              const std::function<bool(const Class&)>& wanted) {
  const std::vector<bool> kinds = document.vocabulary().kinds_where(wanted);
  return std::ranges::count(kinds, true) > 0 ? index.entries(kinds) : std::vector<const step::Entry*>();
}

bool has_text(Text kind, const Class& one) {
  switch (kind) {
    case Text::kBroaderCodes: return one.is("IfcClassificationReference");
    case Text::kOwnCategory:
      return one.is_a("IfcMaterialLayer") || one.is_a("IfcMaterialConstituent") || one.is_a("IfcMaterialProfile");
    case Text::kSetName:
      return one.is_a("IfcPropertySetDefinition") && !one.is("IfcPropertySet") && !one.is("IfcElementQuantity");
    case Text::kMemberName: return one.is("IfcComplexProperty") || one.is("IfcPhysicalComplexQuantity");
    case Text::kReferenceName: break;
  }
  return one.is("IfcPropertyReferenceValue");
}

void read_text(Text kind, Decoder& decoder, Entity& entity, std::vector<Found>& out) {
  const uint64_t ref = entity.place().ref;
  Flaws flaws;
  if (kind == Text::kBroaderCodes) {
    for (int depth = 0; depth < limits::kNesting && decoder.load(entity["ReferencedSource"], entity); ++depth) {
      if (!entity.is("IfcClassificationReference")) break;
      out.emplace_back(ref, decoder.text(entity["Identification"], flaws));
    }
  } else if (kind == Text::kMemberName) {
    entity.either("HasProperties", "HasQuantities").for_each([&](const Parameter& reference) {
      Entity member;
      if (decoder.load(reference, member)) out.emplace_back(member.place().ref, decoder.text(member["Name"], flaws));
    });
  } else {
    out.emplace_back(ref, decoder.text(kind == Text::kOwnCategory ? entity["Category"] : entity["Name"], flaws));
  }
}

}  // namespace

DetailStore::ByRef<std::string_view> DetailStore::read_texts(Text kind) const {
  const std::vector<const step::Entry*> entries = entries_where(decoding_.document, decoding_.document.index(),
                                                                [&](const Class& one) { return has_text(kind, one); });
  const auto read = [&](size_t begin, size_t end, std::vector<Found>& out) {
    decoding_.with_decoder([&](Decoder& decoder) {
      Entity entity;
      for (size_t at = begin; at < end; ++at) {
        if (decoder.load(entries[at]->id, entity)) read_text(kind, decoder, entity, out);
      }
    });
  };
  ByRef<std::string_view> by_ref;
  for (const auto& [ref, text] : parallel_collect<Found>(entries.size(), Decoding::kGrain, read)) {
    by_ref[ref].push_back(text);
  }
  return by_ref;
}

std::span<const std::string_view> DetailStore::texts(Text kind, uint64_t ref) const {
  const ByRef<std::string_view>& all = texts_.at(static_cast<size_t>(kind)).get([&] { return read_texts(kind); });
  const auto found = all.find(ref);
  return found != all.end() ? std::span(found->second) : std::span<const std::string_view>();
}

DetailStore::Attached DetailStore::read_attached() const {
  const auto is_set = [](const Class& one) {
    return one.is_a("IfcMaterialProperties") || one.is_a("IfcProfileProperties");
  };
  const auto is_wanted = [&](const Class& one) {
    return is_set(one) || one.is("IfcExternalReferenceRelationship") || one.is("IfcMaterialClassificationRelationship");
  };
  Attached attached;
  decoding_.with_decoder([&](Decoder& decoder) {
    Entity entity;
    for (const step::Entry* entry : entries_where(decoding_.document, decoding_.document.index(), is_wanted)) {
      if (!decoder.load(entry->id, entity)) continue;
      if (is_set(entity.ifc_class())) {
        const uint64_t owner = entity.either("Material", "ProfileDefinition").reference().value_or(0);
        attached.sets[owner].push_back(decode_set(decoder, entity));
        continue;
      }
      entity.either("RelatingReference", "MaterialClassifications").for_each([&](const Parameter& reference) {
        Entity target;  // It may as well be a document or a library.
        if (!decoder.load(reference, target) || !target.ifc_class().name.starts_with("IfcClassification")) return;
        const std::optional<Classification> one = read_classification(decoder, target.place().ref);
        entity.either("RelatedResourceObjects", "ClassifiedMaterial").for_each([&](const Parameter& owner) {
          if (one) attached.classifications[owner.reference().value_or(0)].push_back(*one);
        });
      });
    }
  });
  return attached;
}

std::vector<Resource> DetailStore::resources(schema::Term ifc_class) const {
  const Document& document = decoding_.document;
  const Class* known = document.schema().find_class_in_any_release(ifc_class);
  if (known == nullptr) return {};
  const bool geometric = is_geometry(*known);
  const std::vector<const step::Entry*> entries =
      entries_where(document, geometric ? document.geometry_index() : document.index(),
                    [&](const Class& one) { return one.is(ifc_class); });
  if (entries.size() > Details::kMostResources) {
    throw usage_error("the rules apply to every {}, and there are more than the limit of {}", known->name,
                      Details::kMostResources);
  }
  const Attached& attached = attached_.get([&] { return read_attached(); });
  std::vector<Resource> all(entries.size());
  decoding_.for_each(entries.size(), Decoding::kGrain, [&](Decoder& decoder, size_t at) {
    const uint64_t ref = entries[at]->id;
    Element& record = all[at].record = {.ifc_class = known, .ref = ref, .line = entries[at]->line};
    Entity entity;
    if (!(geometric ? decoder.geometry() : decoder).load(ref, entity)) return;
    record.id = decoder.text(entity["GlobalId"], record.flaws);
    record.name = decoder.attribute(entity, "Name", record.flaws).text();
    std::vector<const PropertySet*> sets = {decode_attributes(decoder, entity)};
    if (const auto own = attached.sets.find(ref); own != attached.sets.end()) {
      sets.insert(sets.end(), own->second.begin(), own->second.end());
    }
    all[at].sets = decoder.writer().copy<const PropertySet*>(sets);
    if (const auto own = attached.classifications.find(ref); own != attached.classifications.end()) {
      all[at].classifications = own->second;
    }
  });
  return all;
}

}  // namespace bimq::ifc
