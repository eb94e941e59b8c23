#pragma once

#include <curl/curl.h>

#include "base/library.hpp"

namespace bimq::net {

// Loaded and initialised on first use: with its TLS libraries it would add milliseconds to every start.
const Library& curl_library();

}  // namespace bimq::net

// libcurl's function curl_NAME, with the type that its header declares.
#define BIMQ_CURL(name) (::bimq::net::curl_library().function<decltype(curl_##name)>("curl_" #name))
