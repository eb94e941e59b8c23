# The ways in. Each target first installs the Debian packages that it lacks; CMake does the building.

CMAKE_FLAGS ?=
PREFIX ?= /usr/local
FUZZ_SECONDS ?= 600
BENCH_PARTS ?=
SHARED ?= ../shared
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

CXX_FILES = $(shell find src include examples tests -name '*.[ch]pp') $(wildcard bench/*.cpp)
CTEST = ctest --parallel $(JOBS) --output-on-failure --no-tests=error --test-dir
# Debian 12 has no ruff.
RUFF := $(or $(shell command -v ruff),build/lint-env/bin/ruff)
# Nor DuckDB.
DUCKDB := $(or $(shell command -v duckdb),build/reader-env/bin/duckdb)

# The targets share build folders.
.NOTPARALLEL:
.PHONY: build run install package package-test fuzz test mcp-test page-test reader-test limits sanitize tsan fixtures reference format lint corpus bench shared

build:
	@tools/packages.sh build
	cmake --preset release --log-level=WARNING $(CMAKE_FLAGS)
	cmake --build build/release --target bimq

run: build
	build/bimq query elements_by_property tests/fixtures/office.ifc type=IfcDoor storey="Level 3" property=FireRating

install: build
	cmake --install build/release --prefix $(PREFIX)

package: build
	@tools/packages.sh package
	rm -rf build/packages
	cpack --config build/release/CPackConfig.cmake -B build/packages
	packaging/tarball.sh build/release build/packages

package-test: package
	tests/install/run.sh build/release build/packages

fuzz:
	@tools/packages.sh build test fuzz
	cmake --preset fuzz --log-level=WARNING $(CMAKE_FLAGS)
	cmake --build build/fuzz --target fuzz
	python3 -B tests/fuzz/fuzz.py build/fuzz/tests/fuzz --seconds $(FUZZ_SECONDS)

test:
	@tools/packages.sh build test
	cmake --preset release --log-level=WARNING -DBIMQ_TESTS=ON $(CMAKE_FLAGS)
	cmake --build build/release
	$(CTEST) build/release
	rm -rf build/generated/fixtures
	python3 tools/fixtures/generate.py build/generated/fixtures
	diff --recursive --brief --exclude=README.md build/generated/fixtures tests/fixtures

mcp-test: build
	tests/clients/run.sh build/bimq build/mcp-test

page-test: build
	@tools/packages.sh pages
	cd tests/pages && BIMQ=$(CURDIR)/build/bimq PYTHONPATH=../program python3 -B -m unittest

reader-test: build $(DUCKDB)
	@tools/packages.sh readers
	cd tests/readers && BIMQ=$(CURDIR)/build/bimq DUCKDB=$(abspath $(DUCKDB)) PYTHONPATH=../program python3 -B -m unittest

limits: build
	@tools/packages.sh test
	cd tests/limits && BIMQ=$(CURDIR)/build/bimq PYTHONPATH=../program python3 -B -m unittest

sanitize:
	@tools/packages.sh build test
	cmake --preset asan --log-level=WARNING -DBIMQ_TESTS=ON $(CMAKE_FLAGS)
	cmake --build build/asan
	UBSAN_OPTIONS=print_stacktrace=1 $(CTEST) build/asan

tsan:
	@tools/packages.sh build test
	cmake --preset tsan --log-level=WARNING $(CMAKE_FLAGS)
	cmake --build build/tsan --target bimq
	cd tests/program && BIMQ=$(CURDIR)/build/tsan/bimq TSAN_OPTIONS=halt_on_error=1 \
	  python3 -B -m unittest test_mcp_concurrency test_mcp_http

fixtures:
	@tools/packages.sh test
	python3 tools/fixtures/generate.py tests/fixtures

reference: build
	python3 tools/reference.py build/bimq >build/reference.md
	mv build/reference.md docs/reference.md

format: $(RUFF)
	@tools/packages.sh lint
	@clang-format-19 -i $(CXX_FILES)
	$(RUFF) check --select I --fix --quiet
	$(RUFF) format

lint: $(RUFF)
	@tools/packages.sh build test lint
	@clang-format-19 --dry-run --Werror $(CXX_FILES)
	$(RUFF) check
	$(RUFF) format --check
	mypy
	python3 tools/os_calls.py
	cmake --preset release --log-level=WARNING -DBIMQ_TESTS=ON $(CMAKE_FLAGS)
	python3 tools/tidy.py build/release --jobs $(JOBS)

corpus: shared build
	@tools/packages.sh corpus
	$(SHARED)/tools/unpack.sh build/data
	python3 tests/corpus/run.py --bimq build/bimq --data build/data --shared $(SHARED)
	rm -rf build/generated/schema
	mkdir -p build/generated/schema
	python3 tools/generate_schema.py build/data/schemas build/generated/schema
	diff --recursive --brief build/generated/schema src/schema/data

bench: shared build
	@tools/packages.sh corpus bench
	$(SHARED)/tools/unpack.sh build/data --large
	bench/peers/install.sh build/peers
	python3 bench/main.py --bimq build/bimq --data build/data --peers build/peers $(BENCH_PARTS:%=--part %)
	python3 bench/ask_steps.py build/bimq build/data

shared:
	@test -d $(SHARED)/corpus || { echo "This needs the corpus of real models, and $(SHARED)/corpus is absent." >&2; exit 1; }

build/lint-env/bin/ruff:
	@command -v micromamba >/dev/null || { echo "This needs ruff on PATH (pipx install ruff), or micromamba to fetch it." >&2; exit 1; }
	micromamba create -y -p $(CURDIR)/build/lint-env -c conda-forge ruff

build/reader-env/bin/duckdb:
	@command -v micromamba >/dev/null || { echo "This needs duckdb on PATH, or micromamba to fetch it." >&2; exit 1; }
	micromamba create -y -p $(CURDIR)/build/reader-env -c conda-forge duckdb-cli
