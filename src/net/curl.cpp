#include "net/curl.hpp"

#include "base/error.hpp"

namespace bimq::net {

const Library& curl_library() {
  static const Library kCurl = [] {
    const Library library("libcurl.so.4", "the network needs libcurl (Debian: libcurl4)");
    if (library.function<decltype(curl_global_init)>("curl_global_init")(CURL_GLOBAL_DEFAULT) != CURLE_OK)
      throw Error(ErrorKind::kSystem, "cannot initialise libcurl");
    return library;
  }();
  return kCurl;
}

}  // namespace bimq::net
