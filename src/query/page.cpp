#include "query/page.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/numbers.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"

namespace bimq {
namespace {

constexpr size_t kEnvelopeBytes = 800;
constexpr size_t kLeastMemberBytes = 300;

struct Resume {
  std::string_view member;
  size_t skipped = 0;
};

Resume parse_resume(std::string_view text) {
  if (text.empty()) return {};
  const size_t colon = text.rfind(':');
  const std::optional<uint64_t> count =
      colon != std::string_view::npos ? parse_unsigned(text.substr(colon + 1)) : std::nullopt;
  if (!count) throw usage_error("resume must be as `more` gave it, such as properties:120, not {}", in_quotes(text));
  return {.member = text.substr(0, colon), .skipped = *count};
}

size_t json_size(const Datum& value) { return to_json(value).size() + 1; }

// Items of a list, or bytes of a text.
size_t length_of(const Datum& value) { return value.items() != nullptr ? value.items()->size() : value.text().size(); }

Datum resumed(Datum object, const Resume& resume) {
  for (auto& [key, member] : *object.members()) {
    if (key != resume.member) continue;
    const size_t skipped = std::min(resume.skipped, length_of(member));
    if (Datum::List* items = member.items())
      items->erase(items->begin(), items->begin() + static_cast<ptrdiff_t>(skipped));
    if (member.string() != nullptr) member = member.text().substr(utf8_prefix(member.text(), skipped).size());
  }
  return object;
}

// The size to which the larger members must be cut for all of them to fit.
size_t fair_share(const Datum::Members& members, size_t room) {
  std::vector<size_t> sizes;
  for (const auto& [key, member] : members) {
    sizes.push_back(json_size(member));
    room -= std::min(room, key.size() + 3);
  }
  std::ranges::sort(sizes);
  for (size_t at = 0; at < sizes.size(); room -= sizes[at++]) {
    if (sizes[at] * (sizes.size() - at) > room) return std::max(kLeastMemberBytes, room / (sizes.size() - at));
  }
  return SIZE_MAX;
}

// Keeps the start of a value. Returns true if even the one item that it keeps of a list had to be cut.
bool cut_to(Datum& value, size_t room) {
  if (json_size(value) <= room) return false;
  if (Datum::Members* members = value.members()) {
    const size_t share = fair_share(*members, room);
    for (auto& [key, member] : *members) cut_to(member, share);
    return true;
  }
  if (Datum::List* items = value.items()) {
    size_t kept = 0;
    for (size_t used = 0; kept < items->size() && (used += json_size((*items)[kept])) < room;) ++kept;
    items->resize(std::max<size_t>(kept, 1));
    if (kept == 0) cut_to(items->front(), room);
    return kept == 0;
  }
  for (size_t bytes = room; value.string() != nullptr && json_size(value) > room; bytes -= (bytes / 4) + 1) {
    value = utf8_prefix(value.text(), bytes);
  }
  return false;
}

void fit_members(Datum& object, size_t room, const Resume& resume, std::vector<std::string>& more) {
  const size_t share = fair_share(*object.members(), room);
  for (auto& [key, member] : *object.members()) {
    const size_t before = length_of(member);
    if (cut_to(member, share)) more.push_back(fmt::format("A value in `{}` is too long and was cut short.", key));
    if (length_of(member) == before) continue;
    const size_t skipped = key == resume.member ? resume.skipped : 0;
    more.push_back(fmt::format("`{}` stops at {} of {}: for the rest repeat the call with resume={}:{}.", key,
                               skipped + length_of(member), skipped + before, key, skipped + length_of(member)));
  }
}

// Takes as many whole rows as fit, and cuts into a row only if it does not fit alone.
void fill_to_size(const Answer& answer, const PageRequest& request, size_t count, Page& page) {
  const Resume resume = parse_resume(request.resume);
  size_t room = request.bytes - std::min(request.bytes / 2, kEnvelopeBytes + json_size(answer.notes));
  fit_members(page.summary, count > 0 ? room * 2 / 3 : room, resume, page.more);
  room -= std::min(room, json_size(page.summary));
  for (size_t at = 0; at < count; ++at) {
    Datum row = resumed(answer.row(request.offset + at), at == 0 ? resume : Resume());
    const size_t size = json_size(row);
    if (size > room && at > 0) return;
    if (size > room) fit_members(row, room, resume, page.more);
    page.rows.push_back(std::move(row));
    room -= std::min(room, size);
  }
}

}  // namespace

Page cut_page(const Answer& answer, const PageRequest& request) {
  const Resume resume = parse_resume(request.resume);
  const size_t first = std::min(request.offset, answer.row_count);
  const size_t count = std::min(request.limit, answer.row_count - first);
  Page page{.summary = resumed(answer.summary, resume)};
  if (request.bytes > 0) {
    fill_to_size(answer, request, count, page);
  } else {
    page.rows = parallel_collect<Datum>(count, 256, [&](size_t begin, size_t end, Datum::List& out) {
      for (size_t at = begin; at < end; ++at)
        out.push_back(resumed(answer.row(first + at), at == 0 ? resume : Resume()));
    });
  }
  if (const size_t next = first + page.rows.size(); next < answer.row_count) {
    page.more.push_back(fmt::format("{} of {} rows are shown: for the next repeat the call with offset={}.",
                                    page.rows.size(), answer.row_count, next));
  }
  return page;
}

}  // namespace bimq
