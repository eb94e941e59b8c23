#include "model/joined/joined_model.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "model/joined/elevations.hpp"
#include "model/joined/facts.hpp"

namespace bimq {

using joining::Copier;
using joining::Member;
using joining::own_ref;
using joining::part_of;

namespace {

std::vector<joining::Part> in_order(std::vector<joining::Part> parts) {
  joining::put_in_order(parts);
  for (joining::Part& part : parts) part.odd_elevations = joining::has_odd_elevations(*part.model);
  return parts;
}

std::vector<FileFacts> facts_of(std::span<const joining::Part> parts) {
  std::vector<FileFacts> files;
  for (const joining::Part& part : parts) files.emplace_back(part.model->facts()).name = part.name;
  return files;
}

void join_refs(uint32_t part, WrittenValue& value) {
  if (value.kind == WrittenValue::Kind::kReference) value.ref = joining::joined_ref(part, value.ref);
  for (WrittenValue& item : value.items) join_refs(part, item);
}

Statement joined(uint32_t part, Statement statement) {
  statement.place = joining::joined_place(part, statement.place);
  for (Statement::Attribute& attribute : statement.attributes) join_refs(part, attribute.value);
  return statement;
}

}  // namespace

JoinedModel::JoinedModel(std::vector<joining::Part> parts)
    : parts_(in_order(std::move(parts))),
      files_(facts_of(parts_)),
      facts_(joining::common_facts(files_)),
      placements_(joining::place(parts_, facts_.notes)),
      roster_(match_parts()),
      sets_(roster_.elements().size()) {
  joining::note_rooms(parts_, roster_, facts_.notes);
}

joining::Roster JoinedModel::match_parts() {
  for (const joining::Placement& one : placements_.of_parts) lifts_.push_back(one.move ? one.move->origin.z : 0);
  const std::vector<Member> by_id = joining::members_by_id(parts_);
  joining::Matches matches(parts_);
  joining::match_ids(parts_, by_id, matches, facts_.notes);
  joining::line_up_storeys(parts_, lifts_, matches, facts_.notes);
  return {parts_, by_id, matches};
}

Origin JoinedModel::origin_of(uint64_t ref) const {
  return {&files_.at(part_of(ref)), model_with(ref).origin_of(own_ref(ref)).sheet, own_ref(ref)};
}

ElementId JoinedModel::element_with_ref(uint64_t ref) const {
  return roster_.element_of(part_of(ref), model_with(ref).element_with_ref(own_ref(ref)));
}

void JoinedModel::load_properties(std::span<const ElementId> elements) const {
  std::vector<ElementId> wanted;
  std::ranges::copy_if(elements, std::back_inserter(wanted),
                       [&](ElementId element) { return sets_[element].load(std::memory_order_acquire) == nullptr; });
  if (wanted.empty()) return;
  std::map<uint32_t, std::vector<ElementId>> by_part;
  for (const ElementId element : wanted) {
    for (const Member member : roster_.members_of(element)) by_part[member.part].push_back(member.element);
  }
  for (const auto& [part, own] : by_part) parts_[part].model->load_properties(own);
  parallel_for(wanted.size(), 256, [&](size_t begin, size_t end) {
    const auto copy_all = [&](Copier& copier) {
      for (const ElementId element : std::span(wanted).subspan(begin, end - begin)) {
        PropertySets known;
        for (const Member member : roster_.members_of(element)) {
          const PropertySets more = copier.copy(member.part, model_of(member).property_sets(member.element));
          // Each file has its own word for a storey or building, and that is no contradiction.
          const Element& record = member.in(parts_);
          const bool flag =
              !record.is_a("IfcProject") && (record.is_a("IfcSpace") || !record.is_a("IfcSpatialStructureElement"));
          known = known.empty() ? more : copier.add(known, more, flag);
        }
        sets_[element].store(copier.writer().store(known), std::memory_order_release);
      }
    };
    copiers_.lend(copy_all, arena_, names_);
  });
}

PropertySets JoinedModel::property_sets(ElementId element) const {
  if (sets_[element].load(std::memory_order_acquire) == nullptr) load_properties({&element, 1});
  return *sets_[element].load(std::memory_order_acquire);
}

MaterialParts JoinedModel::materials(ElementId element) const {
  return materials_.get([&] {
    const auto lacks = [](MaterialParts parts) { return std::ranges::all_of(parts, &MaterialPart::is_gap); };
    std::vector<MaterialParts> all(elements().size());
    Copier copier(arena_, names_);
    for (ElementId id = 0; id < all.size(); ++id) {
      for (const Member member : roster_.members_of(id)) {
        const MaterialParts own = model_of(member).materials(member.element);
        if (lacks(all[id]) && !own.empty()) all[id] = copier.copy(member.part, own);
      }
    }
    return all;
  })[element];
}

std::string JoinedModel::profile_name(uint64_t profile_ref) const {
  return model_with(profile_ref).profile_name(own_ref(profile_ref));
}

std::span<const Classification> JoinedModel::classifications(ElementId element) const {
  return classifications_.get([&] {
    std::vector<std::span<const Classification>> all(elements().size());
    ArenaWriter writer(arena_);
    for (ElementId id = 0; id < all.size(); ++id) {
      std::vector<Classification> kept;
      for (const Member member : roster_.members_of(id)) {
        const auto earlier = static_cast<ptrdiff_t>(kept.size());
        for (Classification one : model_of(member).classifications(member.element)) {
          if (std::ranges::count(kept.begin(), kept.begin() + earlier, one.system, &Classification::system) > 0)
            continue;
          one.place = joining::joined_place(member.part, one.place);
          kept.push_back(one);
        }
      }
      all[id] = writer.copy<Classification>(kept);
    }
    return all;
  })[element];
}

const Links& JoinedModel::links(Relation relation) const {
  return links_.at(static_cast<size_t>(relation)).get([&] { return roster_.links(relation); });
}

std::optional<double> JoinedModel::elevation(ElementId storey) const {
  const std::optional<Member> giver = joining::elevation_giver(parts_, roster_.members_of(storey));
  if (!giver) return std::nullopt;
  const double own = model_of(*giver).elevation(giver->element).value_or(0);
  return lifts_[giver->part] == 0 ? own : std::round((own + lifts_[giver->part]) * 1e6) / 1e6;
}

std::vector<uint64_t> JoinedModel::other_refs_with_id(std::string_view id) const {
  std::vector<uint64_t> refs;
  for (uint32_t part = 0; part < parts_.size(); ++part) {
    for (const uint64_t ref : parts_[part].model->other_refs_with_id(id))
      refs.push_back(joining::joined_ref(part, ref));
  }
  return refs;
}

std::optional<Statement> JoinedModel::statement(uint64_t ref, const Censor* /*censor*/) const {
  const Model& model = model_with(ref);
  const ElementId element = model.element_with_ref(own_ref(ref));
  std::optional<Statement> own =
      element != kNoElement ? model.statement_of(element, nullptr) : model.statement(own_ref(ref), nullptr);
  return own ? std::optional(joined(part_of(ref), std::move(*own))) : std::nullopt;
}

Statement JoinedModel::statement_of(ElementId element, const Censor* /*censor*/) const {
  const Member leader = roster_.members_of(element)[0];
  return joined(leader.part, model_of(leader).statement_of(leader.element, nullptr));
}

uint64_t JoinedModel::bytes_in_memory() const {
  constexpr size_t kTablesPerElement = 200;  // An estimate for links and look-ups.
  uint64_t bytes = arena_.bytes_reserved() + (elements().size() * (sizeof(Element) + kTablesPerElement));
  for (const joining::Part& part : parts_) bytes += part.model->bytes_in_memory();
  return bytes;
}

}  // namespace bimq
