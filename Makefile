# Shortcuts over CMake and scripts/. Each installs what it lacks. `make help` lists them.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PREFIX ?= /usr/local
BUILD = cmake --build build --parallel $(JOBS)
MAKEFLAGS += --no-print-directory
export JOBS

.PHONY: all configure demo test install single bench playground fuzz coverage mutate lint format \
	clean help

all: configure ## build the command, build/gridmove
	@$(BUILD) --target gridmove

configure:
	@scripts/setup build
	@test -f build/Makefile -o -f build/build.ninja || cmake -S . -B build --log-level=WARNING

demo: all ## solve the two contest puzzles and show the plans
	@scripts/demo

test: configure ## build and run the tests of the libraries, the command and the docs
	@scripts/setup test
	@$(BUILD)
	@ctest --test-dir build --parallel $(JOBS) --output-on-failure --no-tests=error

install: ## install the command and the libraries under PREFIX
	@scripts/setup build
	@cmake -S . -B build/install -DCMAKE_INSTALL_PREFIX="$(PREFIX)" -DGRIDMOVE_TESTS=OFF \
		-DGRIDMOVE_EXAMPLES=OFF --log-level=WARNING
	@cmake --build build/install --parallel $(JOBS) --target install

single: ## write the core as gridmove.c and gridmove.h, in build/single/gridmove
	@scripts/setup single
	@scripts/amalgamate.py build/single/gridmove

bench: all ## time gridmove beside other pathfinders
	@bench/run

playground: ## serve the playground on localhost
	@web/serve

fuzz: ## run the fuzzers
	@scripts/setup build clang
	@fuzz/run

coverage: ## measure which lines of the core the tests reach
	@scripts/setup build test
	@tests/coverage

mutate: ## break the engine on purpose, and see that the tests notice
	@scripts/setup build test
	@tests/mutate

lint: ## check the format of the C and analyse it
	@scripts/lint

format: ## rewrite the C in the project's format
	@scripts/lint --fix

clean: ## remove everything that was built
	rm -rf build

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-11s %s\n", $$1, $$2 }' Makefile
