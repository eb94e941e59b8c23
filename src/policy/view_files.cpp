// What a View knows of its files: joining them, and telling which one a ref is in.
#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "model/joined/joined_model.hpp"
#include "policy/policy.hpp"
#include "policy/reduced_model.hpp"
#include "policy/view.hpp"

namespace bimq {
namespace {

bool is_workbook(const Model& model) {
  return !model.elements().empty() && !model.origin_of(model.elements()[0].ref).sheet.empty();
}

// Products only. One that several files hide counts once, and one that any of them shows does not count.
size_t count_withheld(std::span<const View::File> files, std::span<const joining::Part> parts, const Model& shown) {
  size_t count = 0;
  std::map<std::string_view, size_t> most_in_a_file;
  for (size_t at = 0; at < files.size(); ++at) {
    const Model& whole = *files[at].model;
    if (parts[at].model.get() == &whole) continue;
    std::map<std::string_view, size_t> hidden;
    for (ElementId id = 0; id < whole.elements().size(); ++id) {
      const Element& element = whole.elements()[id];
      if (parts[at].model->elements()[id].listed || !element.is_a("IfcProduct")) continue;
      ++(files.size() > 1 && joining::has_global_id(element, whole.facts()) ? hidden[element.id] : count);
    }
    for (const auto& [id, times] : hidden) most_in_a_file[id] = std::max(most_in_a_file[id], times);
  }
  for (const auto& [id, times] : most_in_a_file) {
    if (!std::ranges::binary_search(shown.elements(), id, {}, &Element::id)) count += times;
  }
  return count;
}

}  // namespace

View::View(const std::shared_ptr<const Model>& model, std::shared_ptr<const Policy> policy)
    : View(std::array{File{model->facts().name, model}}, std::move(policy)) {}

View::View(std::span<const File> files, std::shared_ptr<const Policy> policy, std::vector<std::string> remarks)
    : policy_(std::move(policy)), remarks_(std::move(remarks)) {
  std::vector<joining::Part> parts(files.size());
  parallel_for(files.size(), 1, [&](size_t at, size_t /*end*/) {
    parts[at] = {.name = files[at].name,
                 .model = reduce(files[at].model, policy_),
                 .georeference = files.size() > 1 ? files[at].model->georeference() : Datum(),
                 .placeholder = policy_ ? std::string_view(policy_->fields.placeholder) : std::string_view()};
  });
  if (files.size() == 1) {
    model_ = parts[0].model;
    files_ = {&model_->facts()};
  } else {
    const auto joined = std::make_shared<JoinedModel>(parts);
    model_ = joined;
    joined_ = joined.get();
    for (const FileFacts& file : joined->files()) files_.push_back(&file);
  }
  has_sheets_ = std::ranges::any_of(files, [](const File& file) { return is_workbook(*file.model); });
  withheld_ = count_withheld(files, parts, *model_);
  list_elements();
}

std::string_view View::id_word() const { return facts().id_kind == "IfcGloballyUniqueId" ? "GlobalId" : "id"; }

std::vector<std::string> View::notes_on(const FlawTally& flaws) const {
  const auto where = [&](Place place) {
    const Origin origin = origin_of(place.ref);
    std::string text = origin.sheet.empty()
                           ? fmt::format("#{} on line {}", origin.ref, place.line)
                           : fmt::format("#{} on row {} of sheet {}", origin.ref, place.line, origin.sheet);
    return has_several_files() ? fmt::format("{} of {}", text, origin.file->name) : text;
  };
  return flaws.notes(where, id_word() == "GlobalId");
}

Origin View::origin_of(uint64_t ref) const { return model_->origin_of(ref); }

std::string View::name_of_ref(uint64_t ref) const {
  const Origin origin = origin_of(ref);
  return fmt::format("{}#{}", has_several_files() ? std::string_view(origin.file->name) : "", origin.ref);
}

std::vector<uint64_t> View::refs_named(std::string_view id) const {
  const size_t mark = id.rfind('#');
  const std::optional<uint64_t> ref =
      mark != std::string_view::npos ? parse_unsigned(id.substr(mark + 1)) : std::nullopt;
  std::vector<uint64_t> refs;
  for (uint32_t at = 0; ref && at < files_.size(); ++at) {
    if (mark > 0 && id.substr(0, mark) != files_[at]->name) continue;
    if (joined_ == nullptr) return {*ref};
    if (joining::own_ref(*ref) == *ref) refs.push_back(joining::joined_ref(at, *ref));
  }
  return refs;
}

void View::require_one_file(std::string_view id, bool any_statement) const {
  const std::vector<uint64_t> refs = refs_named(id);
  if (refs.size() < 2) return;
  std::vector<std::string> names;
  for (const uint64_t ref : refs) {
    const bool is_listed = std::ranges::binary_search(listed_, model_->element_with_ref(ref));
    if (is_listed || (any_statement && statement(ref))) names.push_back(fmt::format("'{}'", name_of_ref(ref)));
  }
  if (names.size() > 1) throw usage_error("{} is in several files; name the one you mean: {}", id, join_some(names, 8));
}

std::vector<ElementId> View::with_id(std::string_view id) const {
  std::set<ElementId> named;
  for (const uint64_t ref : refs_named(id)) {
    const ElementId element = model_->element_with_ref(ref);
    if (std::ranges::binary_search(listed_, element)) named.insert(element);
  }
  if (!named.empty()) return {named.begin(), named.end()};
  const auto found = std::ranges::equal_range(listed_, id, {}, [&](ElementId element) { return table_[element].id; });
  if (joined_ == nullptr) return {found.begin(), found.end()};
  named.insert(found.begin(), found.end());
  for (const ElementId element : joined_->roster().once_known_as(id)) named.insert(element);
  return {named.begin(), named.end()};
}

std::vector<const Element*> View::records_of(ElementId element) const {
  return joined_ != nullptr ? joined_->roster().records_of(element) : std::vector{&table_[element]};
}

}  // namespace bimq
