# shellcheck shell=bash
# The stages of .ci/run. Each is a function, which fails at its first error.

# The longest come first, so that the short ones fill the gaps at the end.
# shellcheck disable=SC2034 # .ci/run reads it.
stages=(lint asan python js arm windows fuzz web tests package tsan scalar cases bench msvc)

# The groups of scripts/setup that a stage needs, beyond those of `make test`.
declare -A tools=([lint]="lint" [fuzz]="clang" [arm]="arm" [windows]="windows" [js]="wasm browser"
    [web]="wasm browser" [msvc]="msvc")

install_tools() {
    local name groups=()
    for name; do read -ra more <<<"${tools[$name]-}" && groups+=("${more[@]}"); done
    scripts/setup "${groups[@]}"
    if [[ " $* " =~ \ (lint|python)\  ]]; then python/tools; fi
}

# build FOLDER [CMAKE-OPTION...]
build() {
    cmake -S . -B "$1" --log-level=WARNING -DGRIDMOVE_WERROR=ON "${@:2}"
    cmake --build "$1" --parallel "$JOBS"
}

# run_tests FOLDER [CTEST-OPTION...]
run_tests() {
    ctest --test-dir "$1" --parallel "$JOBS" --output-on-failure --no-tests=error "${@:2}"
}

# Compiling the kernels is much of CI's time. A stage that is about something else takes the scalar
# one alone, and a sanitized build only those that this CPU can run.
scalar_only() { CFLAGS="-DGM_NO_SIMD -DGM_SMALL_CODE" "$@"; }
runnable_only() { CFLAGS=$(grep -q avx512bw /proc/cpuinfo || echo -DGM_NO_AVX512) "$@"; }

build_release() { build build; }

stage_tests() {
    make test
    make demo
}

stage_cases() {
    if [[ -x ../shared/cases/run ]]; then
        ../shared/cases/run --with "$PWD/build/gridmove"
        ../shared/cases/run --with "$PWD/build/gridmove" next/{misreads,rules,vehicles,questions}
    else
        echo "Skipped: there is no ../shared/cases"
    fi
}

stage_lint() {
    local status=0
    scripts/lint || status=1
    python/check lint || status=1
    return $status
}

stage_asan() {
    runnable_only build build/asan -DGRIDMOVE_SANITIZE=address,undefined
    run_tests build/asan --exclude-regex '^signature$' # its scenes are of the property test's kind
}

stage_tsan() {
    scalar_only build build/tsan -DGRIDMOVE_SANITIZE=thread -DGRIDMOVE_EXAMPLES=OFF \
        -DGRIDMOVE_TEST_SUITES="support;robust;cli"
    run_tests build/tsan --tests-regex 'threads|cli_batch'
}

stage_scalar() {
    scalar_only build build/scalar -DGRIDMOVE_CORE_ONLY=ON -DGRIDMOVE_SHARED=OFF \
        -DGRIDMOVE_TEST_SUITES="support;engine;property"
    run_tests build/scalar --exclude-regex '^(property|engine_lines|engine_rare)'
    build/scalar/gridmove_property 20001 200 | grep 'oracle on scalar$'
}

stage_fuzz() { CMAKE_BUILD_TYPE=Debug scalar_only fuzz/run --brief; }
stage_bench() { scalar_only bench/run small; }
stage_package() { tests/package/check build; }
stage_arm() { scripts/cross arm; }
stage_windows() { CFLAGS=-DGM_SMALL_CODE scripts/cross windows; }
stage_msvc() { scripts/cross msvc; }
stage_python() {
    SKBUILD_CMAKE_BUILD_TYPE=MinSizeRel scalar_only python/check wheel
    SKBUILD_CMAKE_BUILD_TYPE=Debug scalar_only python/check git
}

# Both build js/dist, so they take turns.
stage_web() { GRIDMOVE=$PWD/build/gridmove flock build/ci/js.lock web/check; }
stage_js() {
    GRIDMOVE=$PWD/build/gridmove flock build/ci/js.lock js/check
    js/node_modules/.bin/eslint --config js/eslint.config.js --max-warnings 0 bench/peers
}
