#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace bimq::test {

struct TwinRecipe {
  uint64_t visible_seed = 0;  // Twins share this.
  uint64_t layout_seed = 0;   // How much there is to withhold, and what it is called.
  uint64_t secret_seed = 0;   // The withheld values.
  std::string schema;
};

// A small building with data for twin_policy() to withhold.
std::string twin_model(const TwinRecipe& recipe);

// One of several policies that all withhold the same, by different rules.
std::string twin_policy(uint64_t variant);

// Whatever could be an argument: classes, fields, ids, refs, values and expressions, the secrets of these files too.
std::vector<std::string> twin_words(const std::string& first, const std::string& second);

// How many at the start of those are not ids or refs.
size_t twin_plain_word_count();

}  // namespace bimq::test
