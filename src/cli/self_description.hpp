#pragma once

#include <span>
#include <string>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming): the library's.
class App;
}

// Both are made from the command line's own definition and the registry, so neither can fall behind.
namespace bimq::cli {

// In roff.
std::string man_page(const CLI::App& app);

// What the last of the words after `bimq` could become. None where a file or free text comes next.
std::vector<std::string> completions(const CLI::App& app, std::span<const char* const> words);

}  // namespace bimq::cli
