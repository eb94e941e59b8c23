#include "sources/ifcjson/step_writer.hpp"

#include <fmt/core.h>

#include <charconv>

#include "base/sorted.hpp"
#include "base/text.hpp"

namespace bimq::ifcjson {

void append_reference(std::string& out, StepWriter::Ref ref) {
  std::array<char, 12> text = {'#'};
  out.append(text.data(), std::to_chars(text.data() + 1, text.data() + text.size(), ref).ptr - text.data());
}

StepWriter::StepWriter(std::string_view release, const File::Append& sink, Sites& sites)
    : sink_(sink),
      sites_(sites),
      pending_(fmt::format("ISO-10303-21;HEADER;FILE_SCHEMA(('{}'));ENDSEC;DATA;\n", release)) {}

StepWriter::Ref StepWriter::new_ref() {
  sites_.by_ref.emplace_back();
  return static_cast<Ref>(sites_.by_ref.size());
}

std::pair<StepWriter::Ref, bool> StepWriter::number(Refs& refs, std::string_view text) {
  const Key key{text};
  if (const auto found = refs.find(key); found != refs.end()) return {found->second, false};
  return {refs[Key{keys_.text(text), key.hash}] = new_ref(), true};
}

StepWriter::Ref StepWriter::ref_of(std::string_view global_id) { return number(by_global_id_, global_id).first; }

void StepWriter::write(Ref ref, Site site, std::string_view text) {
  constexpr size_t kFlushBytes = 256 * 1024UL;
  // Two statements with one number are the STEP reader's to judge.
  Site& first = sites_.by_ref[ref - 1];
  (first.line == 0 ? first : sites_.repeats[flushed_ + pending_.size()]) = site;
  append_reference(pending_, ref);
  pending_ += '=';
  pending_ += text;
  pending_ += ';';
  pending_ += '\n';
  if (pending_.size() > kFlushBytes) flush();
}

StepWriter::Ref StepWriter::share(Site site, std::string_view text) {
  const auto [ref, is_new] = number(by_text_, text);
  if (is_new) write(ref, site, text);
  return ref;
}

void StepWriter::hold(Ref ref, Site site, const Layout& layout, std::vector<std::string> attributes) {
  held_.push_back({ref, site, &layout, std::move(attributes)});
}

std::string StepWriter::owners_of(const Held& held, const schema::Attribute& attribute) const {
  const auto is_meant = [&](const schema::Inverse& inverse) {
    return inverse.attribute == attribute.term && held.layout->ifc_class->is_a(inverse.referring);
  };
  std::vector<Ref> owners;
  for (const Claim& claim : std::ranges::equal_range(claims_, held.ref, {}, &Claim::ref)) {
    if (std::ranges::any_of(claim.inverse, is_meant)) owners.push_back(claim.owner);
  }
  drop_repeats(owners);
  std::vector<std::string> references(owners.size());
  for (size_t at = 0; at < owners.size(); ++at) append_reference(references[at], owners[at]);
  if (attribute.list_depth > 0 && !owners.empty()) return fmt::format("({})", join(references, ","));
  return owners.size() == 1 ? references[0] : "$";  // Of several claims to one place, none can be trusted.
}

void StepWriter::finish() {
  std::ranges::stable_sort(claims_, {}, &Claim::ref);
  for (Held& held : held_) {
    for (size_t at = 0; at < held.attributes.size(); ++at) {
      const Layout::Slot& slot = held.layout->slots[at];
      if (!held.attributes[at].empty()) continue;
      held.attributes[at] = slot.expected.allows_entity() ? owners_of(held, *slot.attribute) : "$";
    }
    write(held.ref, held.site, fmt::format("{}({})", held.layout->keyword, join(held.attributes, ",")));
  }
  pending_ += "ENDSEC;END-ISO-10303-21;\n";
  flush();
}

void StepWriter::flush() {
  sink_(pending_);
  flushed_ += pending_.size();
  pending_.clear();
}

}  // namespace bimq::ifcjson
