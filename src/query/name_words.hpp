#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bimq {

// The runs of letters, without letter case: "Pset_Tender.BidPrice2" gives pset, tender, bid and price.
std::vector<std::string> name_words(std::string_view name);

// The first `most` of the names that have a word spelt nearly as one of the text's: "UnitCost" for "*Cots*".
std::vector<std::string> with_near_word(std::string_view text, std::span<const std::string> names, size_t most);

}  // namespace bimq
