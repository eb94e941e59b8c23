# Third-party libraries. tools/packages.sh installs them on Debian.

find_package(Threads REQUIRED)
find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(OpenSSL REQUIRED)

# Each shared object adds to the start of every run, so a static archive is taken where there is one.
function(bimq_find_library name header)
  find_library(${name}_LIBRARY NAMES lib${name}.a ${name} REQUIRED)
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${ARGN} REQUIRED)
  add_library(${name} UNKNOWN IMPORTED)
  set_target_properties(${name} PROPERTIES
    IMPORTED_LOCATION "${${name}_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}")
endfunction()

bimq_find_library(utf8proc utf8proc.h)
bimq_find_library(re2 re2/re2.h)
bimq_find_library(sqlite3 sqlite3.h)
bimq_find_library(lua5.4-c++ lua.h lua5.4)  # This build raises its errors as exceptions, so destructors run.
bimq_find_library(zip zip.h)
bimq_find_library(expat expat.h)
bimq_find_library(csv csv.h)
bimq_find_library(simdjson simdjson.h)
bimq_find_library(polyclipping polyclipping/clipper.hpp)

# Used as headers only.
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
find_path(CURL_INCLUDE_DIR curl/curl.h REQUIRED)  # The library is loaded on first use.
find_path(XLSXWRITER_INCLUDE_DIR xlsxwriter.h REQUIRED)  # Likewise.
find_path(GLM_INCLUDE_DIR glm/vec3.hpp REQUIRED)
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
find_path(CLI11_INCLUDE_DIR CLI/CLI.hpp REQUIRED)
