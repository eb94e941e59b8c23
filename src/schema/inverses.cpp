#include "schema/inverses.hpp"

#include <unordered_map>
#include <vector>

#include "base/text.hpp"

namespace bimq::schema {
namespace {

constexpr char kInversesTable[] =
#include "embedded/inverses.txt.inc"
    ;

}  // namespace

std::span<const Inverse> inverses_named(Term name) {
  static const auto kByName = [] {
    std::unordered_map<uint64_t, std::vector<Inverse>> by_name;
    for (const std::string_view line : split(kInversesTable, '\n')) {
      const std::vector<std::string_view> words = split(line, ' ');
      by_name[Term(words[2]).hash()].push_back({Term(words[3]), Term(words[4])});
    }
    return by_name;
  }();
  const auto found = kByName.find(name.hash());
  return found != kByName.end() ? found->second : std::span<const Inverse>();
}

}  // namespace bimq::schema
