#pragma once

#include <string>
#include <string_view>

#include "query/answer.hpp"

namespace bimq {

// "sha256:..." over all of an answer's rows, its summary, notes and policy, but not the name of its file.
std::string digest_of(std::string_view query, const Answer& answer, const Datum& policy, std::string_view file_name);

}  // namespace bimq
