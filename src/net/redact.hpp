#pragma once

#include <span>
#include <string>
#include <string_view>

namespace bimq::net {

// A server's words fit to be shown: short, on one line, and without the secrets or any word that follows `lead`.
std::string redact(std::string text, std::span<const std::string> secrets, std::string_view lead = {});

}  // namespace bimq::net
