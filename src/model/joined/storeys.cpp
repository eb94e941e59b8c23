#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "base/text.hpp"
#include "model/joined/elevations.hpp"
#include "model/joined/matches.hpp"
#include "model/joined/notes.hpp"

namespace bimq::joining {
namespace {

constexpr double kSameLevel = 0.01;  // m
constexpr size_t kMostNamed = 6;

struct Storey {
  Member member;
  std::string key;  // Of its name. Empty if it has none to go by.
};

class Liner {
 public:
  Liner(std::span<const Part> parts, std::span<double> lifts, Matches& matches)
      : parts_(parts), lifts_(lifts), matches_(matches) {}

  // Lines the file's storeys up with those of the files before it.
  void add(uint32_t part) {
    const std::vector<Storey> own = storeys_of(part);
    by_id_ += std::ranges::count_if(own, [&](const Storey& one) { return !matches_.leads(one.member); });
    by_name_ += pair_off(own, [&](const Storey& one) { return named_like(one, false); }).size();
    settle_lift(part, own);
    by_name_ += pair_off(own, [&](const Storey& one) { return named_like(one, true); }).size();
    for (const Member member : pair_off(own, [&](const Storey& one) { return level_with(one); })) {
      by_elevation_.push_back(fmt::format("{} with {}", label(member), label(matches_.leader_of(member))));
    }
    for (const Storey& storey : own) {
      const Member leader = matches_.leader_of(storey.member);
      const std::optional<double> height = level(storey.member);
      if (!storey.key.empty()) earlier_by_name_.emplace(storey.key, storey.member);
      if (height) earlier_by_level_.emplace(*height, storey.member);
      if (leader != storey.member) unite_above(leader, storey.member);
    }
    all_.insert(all_.end(), own.begin(), own.end());
  }

  void report(std::vector<std::string>& notes) const {
    std::vector<std::string> ways;
    if (by_id_ > 0) ways.push_back(fmt::format("{} by id", by_id_));
    if (by_name_ > 0) ways.push_back(fmt::format("{} by name", by_name_));
    if (!by_elevation_.empty()) {
      ways.push_back(fmt::format("{} by elevation ({})", by_elevation_.size(), join_some(by_elevation_, kMostNamed)));
    }
    if (!ways.empty()) notes.push_back(fmt::format("{}: {}.", kLinedUpNote, join(ways)));
    report_uneven(notes);
    std::vector<std::string> alone;
    for (const Storey& storey : all_) {
      if (matches_.leads(storey.member) && matches_.followers_of(storey.member).empty())
        alone.push_back(label(storey.member));
    }
    if (!alone.empty() && all_.front().member.part != all_.back().member.part) {
      notes.push_back(fmt::format("{}: {}.", kAloneNote, join_some(alone, kMostNamed)));
    }
  }

 private:
  // Null unless exactly one storey, or several that are already one, would do.
  class Choice {
   public:
    // False once there is no point in offering more.
    bool offer(Member leader) {
      several_ = several_ || (chosen_ && *chosen_ != leader);
      chosen_ = leader;
      return !several_;
    }
    [[nodiscard]] std::optional<Member> only() const { return several_ ? std::nullopt : chosen_; }

   private:
    std::optional<Member> chosen_;
    bool several_ = false;
  };

  void report_uneven(std::vector<std::string>& notes) const {
    std::vector<std::string> uneven;
    std::vector<std::string> odd;
    for (const Storey& storey : all_) {
      std::vector<Member> records = {matches_.leader_of(storey.member)};
      std::ranges::copy(matches_.followers_of(records[0]), std::back_inserter(records));
      const std::optional<Member> giver = elevation_giver(parts_, records);
      const std::optional<double> height = level(storey.member);
      if (!giver || !height || is_level(*giver, storey.member)) continue;
      const bool set_aside = parts_[storey.member.part].odd_elevations && !parts_[giver->part].odd_elevations;
      (set_aside ? odd : uneven).push_back(fmt::format("{} at {:g} m", label(storey.member), *height));
    }
    if (!uneven.empty()) {
      notes.push_back(fmt::format("Lined up although its elevation differs, and shown with an earlier file's: {}.",
                                  join_some(uneven, kMostNamed)));
    }
    if (!odd.empty()) {
      notes.push_back(fmt::format(
          "Shown with another file's elevation, as its own file's storeys are no plausible distance apart, which "
          "suggests a wrong unit of length there: {}.",
          join_some(odd, kMostNamed)));
    }
  }

  [[nodiscard]] std::vector<Storey> storeys_of(uint32_t part) const {
    const Model& model = *parts_[part].model;
    std::vector<Storey> storeys;
    for (ElementId id = 0; id < model.elements().size(); ++id) {
      const Element& element = model.elements()[id];
      if (!element.listed || !element.ifc_class->is("IfcBuildingStorey")) continue;
      storeys.push_back({{part, id}, element.name != parts_[part].placeholder ? name_key(element.name) : ""});
    }
    return storeys;
  }

  [[nodiscard]] std::string label(Member storey) const {
    const Element& record = storey.in(parts_);
    return fmt::format("{} of {}", in_quotes(record.name.empty() ? record.id : record.name), parts_[storey.part].name);
  }

  [[nodiscard]] std::optional<double> level(Member storey) const {
    const std::optional<double> own = parts_[storey.part].model->elevation(storey.element);
    return own ? std::optional(*own + lifts_[storey.part]) : std::nullopt;
  }

  [[nodiscard]] bool is_level(Member a, Member b) const {
    const std::optional<double> first = level(a);
    const std::optional<double> second = level(b);
    return first && second && std::abs(*first - *second) <= kSameLevel;
  }

  [[nodiscard]] std::optional<Member> named_like(const Storey& storey, bool at_its_level) const {
    Choice choice;
    for (auto [other, end] = earlier_by_name_.equal_range(storey.key); other != end; ++other) {
      if (!matches_.may_unite(other->second, storey.member)) continue;
      if ((!at_its_level || is_level(other->second, storey.member)) && !choice.offer(matches_.leader_of(other->second)))
        break;
    }
    return choice.only();
  }

  [[nodiscard]] std::optional<Member> level_with(const Storey& storey) const {
    const std::optional<double> height = level(storey.member);
    if (!height) return std::nullopt;
    Choice choice;
    const auto end = earlier_by_level_.upper_bound(*height + kSameLevel);
    for (auto other = earlier_by_level_.lower_bound(*height - kSameLevel); other != end; ++other) {
      if (matches_.may_unite(other->second, storey.member) && !choice.offer(matches_.leader_of(other->second))) break;
    }
    return choice.only();
  }

  // Unites each storey with its partner, unless another of its file wants the same. Gives those that were united.
  std::vector<Member> pair_off(std::span<const Storey> own,
                               const std::function<std::optional<Member>(const Storey&)>& partner_of) {
    std::map<Member, std::vector<Member>> suitors;
    for (const Storey& storey : own) {
      if (!matches_.leads(storey.member)) continue;
      if (const std::optional<Member> partner = partner_of(storey)) suitors[*partner].push_back(storey.member);
    }
    std::vector<Member> united;
    for (const auto& [partner, wanting] : suitors) {
      if (wanting.size() > 1) continue;
      matches_.unite(partner, wanting[0]);
      united.push_back(wanting[0]);
    }
    return united;
  }

  // An elevation counts from the building's zero, which need not be the file's. If a storey that is known by id or name
  // is level as it stands, the zeros are the same, however the shapes were moved.
  void settle_lift(uint32_t part, std::span<const Storey> own) {
    const double lift = std::exchange(lifts_[part], 0);
    const auto is_level_as_it_stands = [&](const Storey& one) {
      return !matches_.leads(one.member) && is_level(matches_.leader_of(one.member), one.member);
    };
    if (std::ranges::none_of(own, is_level_as_it_stands)) lifts_[part] = lift;
  }

  // One storey has one building, so that there is one tree.
  void unite_above(Member a, Member b) {
    while (true) {
      a.element = a.in(parts_).parent;
      b.element = b.in(parts_).parent;
      if (a.element == kNoElement || b.element == kNoElement) return;
      if (!a.in(parts_).ifc_class->is(b.in(parts_).ifc_class->term) || a.in(parts_).is_a("IfcBuildingStorey")) return;
      if (matches_.may_unite(a, b)) matches_.unite(a, b);
    }
  }

  std::span<const Part> parts_;
  std::span<double> lifts_;
  Matches& matches_;
  std::vector<Storey> all_;
  std::multimap<std::string, Member> earlier_by_name_;
  std::multimap<double, Member> earlier_by_level_;
  size_t by_id_ = 0;
  size_t by_name_ = 0;
  std::vector<std::string> by_elevation_;
};

}  // namespace

void line_up_storeys(std::span<const Part> parts, std::span<double> lifts, Matches& matches,
                     std::vector<std::string>& notes) {
  Liner liner(parts, lifts, matches);
  for (uint32_t part = 0; part < parts.size(); ++part) liner.add(part);
  liner.report(notes);
}

}  // namespace bimq::joining
