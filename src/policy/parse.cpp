#include "policy/parse.hpp"

#define TOML_ENABLE_FORMATTERS 0
// Its assertions fire on some malformed input that it otherwise reports as an error.
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

#include <algorithm>
#include <filesystem>

#include "base/error.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "policy/rules.hpp"
#include "schema/schema.hpp"

namespace bimq {
namespace {

class Parser {
 public:
  Parser(const std::string& path, std::span<const std::string> primitives) : path_(path), primitives_(primitives) {}

  Policy read(const toml::table& root) {
    policy_.name = path_.stem();
    std::vector<std::string> known = {"name"};
    for (const Rule& rule : rules()) known.emplace_back(rule.name);
    for (const auto& [key, node] : root) {
      const auto rule = std::ranges::find(rules(), key.str(), &Rule::name);
      if (key == "name") {
        policy_.name = scalar<std::string>(node, "name", "text in quotes");
      } else if (rule == rules().end()) {
        fail_unknown(node.is_table() ? "table" : "key", key.str(), known, place(node));
      } else if (const toml::table* table = node.as_table()) {
        check_keys(*rule, *table);
        read_rule(rule->name, *table);
      } else {
        fail(node,
             fmt::format("{0} must be a table: a line [{0}], then {1}", rule->name, split(rule->example, '\n')[0]));
      }
    }
    return policy_;
  }

 private:
  void check_keys(const Rule& rule, const toml::table& table) const {
    const std::vector<std::string_view> keys = split(rule.keys, ' ');
    for (const auto& [key, node] : table) {
      if (std::ranges::count(keys, key.str()) > 0) continue;
      fail_unknown(fmt::format("[{}] key", rule.name), key.str(), std::vector<std::string>(keys.begin(), keys.end()),
                   place(node));
    }
    if (!table.contains(keys[0]) && !(rule.name == "allow_sources" && !table.empty())) {
      fail(table, fmt::format("[{}] needs {}, as in {}", rule.name, keys[0], split(rule.example, '\n')[0]));
    }
  }

  void read_rule(std::string_view rule, const toml::table& table) {
    for (const auto& [key, node] : table) {
      if (key == "roots") policy_.roots = list(node, key, &Parser::root);
      if (key == "max_bytes") policy_.max_bytes = positive(node, key);
      if (key == "queries") policy_.queries = list(node, key, &Parser::primitive);
      if (key == "names") policy_.storeys = list(node, key, &Parser::text);
      if (key == "include_unplaced") policy_.include_unplaced = scalar<bool>(node, key, "true or false");
      if (key == "types") policy_.types = list(node, key, &Parser::element_class);
      if (key == "placeholder") policy_.fields.placeholder = scalar<std::string>(node, key, "text in quotes");
      if (key == "limit") policy_.max_results = positive(node, key);
      if (key == "properties") read_patterns(rule, node);
    }
  }

  void read_patterns(std::string_view rule, const toml::node& node) {
    std::vector<FieldPattern> patterns = list(node, "properties", &Parser::pattern);
    if (rule == "allow_properties") {
      policy_.fields.allowed = std::move(patterns);
    } else {
      (rule == "deny_properties" ? policy_.fields.denied : policy_.fields.redacted) = std::move(patterns);
    }
  }

  template <typename Item>
  std::vector<Item> list(const toml::node& node, std::string_view key,
                         Item (Parser::*read_item)(const toml::node&) const) {
    if (!node.is_array()) fail(node, fmt::format(R"({0} must be a list, as in {0} = ["..."])", key));
    std::vector<Item> items;
    for (const toml::node& item : *node.as_array()) items.push_back((this->*read_item)(item));
    return items;
  }

  template <typename Wanted>
  [[nodiscard]] Wanted scalar(const toml::node& node, std::string_view key, std::string_view expected) const {
    if (const std::optional<Wanted> value = node.value_exact<Wanted>()) return *value;
    fail(node, fmt::format("{} must be {}", key, expected));
  }

  [[nodiscard]] uint64_t positive(const toml::node& node, std::string_view key) const {
    const auto number = scalar<int64_t>(node, key, "a whole number, without quotes");
    if (number < 1) fail(node, fmt::format("{} must be 1 or more", key));
    return number;
  }

  [[nodiscard]] std::string text(const toml::node& node) const {
    auto value = scalar<std::string>(node, "each item", "text in quotes");
    if (trim(value).empty() || value.find('\0') != std::string::npos)
      fail(node, "an item is empty, or holds a zero byte");
    return value;
  }

  [[nodiscard]] std::string root(const toml::node& node) const {
    return std::filesystem::absolute(path_).parent_path() / text(node);
  }

  [[nodiscard]] std::string primitive(const toml::node& node) const {
    if (std::ranges::count(primitives_, text(node)) == 0)
      fail_unknown("primitive", text(node), primitives_, place(node));
    return text(node);
  }

  [[nodiscard]] const schema::Class* element_class(const toml::node& node) const {
    const schema::Class& found =
        schema::class_named(text(node), schema::Schema::of(schema::Version::kIfc4), place(node));
    if (!found.is_a("IfcObjectDefinition")) fail(node, fmt::format("{} is not a class of elements", found.name));
    return &found;
  }

  // One written as a regular expression would match nothing, and so withhold nothing.
  [[nodiscard]] FieldPattern pattern(const toml::node& node) const {
    const std::string written = text(node);
    if (written.starts_with('^') || written.starts_with(".*") || written.find_first_of("|?") != std::string::npos) {
      fail(node, fmt::format("{} looks like a regular expression; the only wildcard is *, as in \"*Cost*\"",
                             in_quotes(written)));
    }
    return FieldPattern(written);
  }

  [[nodiscard]] std::string place(const toml::node& node) const {
    return place_of(path_.filename().string(), node.source().begin.line);
  }

  [[noreturn]] void fail(const toml::node& node, const std::string& cause) const {
    throw Error(ErrorKind::kInput, cause, place(node));
  }

  std::filesystem::path path_;
  std::span<const std::string> primitives_;
  Policy policy_;
};

}  // namespace

Policy parse_policy(std::string_view text, const std::string& path, std::span<const std::string> primitives) {
  const std::string file = std::filesystem::path(path).filename();
  try {
    const toml::table root = toml::parse(text);
    if (root.empty())
      throw Error(ErrorKind::kInput, "the policy is empty; `bimq rules` lists what it can hold", place_of(file, 1));
    return Parser(path, primitives).read(root);
  } catch (const toml::parse_error& error) {
    throw Error(ErrorKind::kInput, fmt::format("not valid TOML: {}", error.description()),
                place_of(file, error.source().begin.line));
  }
}

}  // namespace bimq
