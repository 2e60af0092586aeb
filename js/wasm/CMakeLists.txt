# gridmove.wasm: the core and the readers that need no other library. js/build configures this.
cmake_minimum_required(VERSION 3.21)
project(gridmove_wasm LANGUAGES C)

set(GRIDMOVE_FORMATS ON CACHE BOOL "")
add_subdirectory(../.. gridmove EXCLUDE_FROM_ALL)

# The module exports just what native.ts declares, so the linker drops the rest.
set(declarations ${PROJECT_SOURCE_DIR}/../src/native.ts)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${declarations})
file(READ ${declarations} text)
string(REGEX MATCHALL "\n  gm_[a-z_]+" exports "${text}")
list(TRANSFORM exports STRIP)
list(APPEND exports malloc free)
list(TRANSFORM exports PREPEND "LINKER:--export=")

add_executable(gridmove_wasm layout.c)
set_target_properties(gridmove_wasm PROPERTIES OUTPUT_NAME gridmove SUFFIX .wasm)
target_link_libraries(gridmove_wasm PRIVATE gridmove_formats gridmove_core)
# With the stack first, an overflow traps. Below 2 GiB, a pointer is a positive int32 in JavaScript.
target_link_options(gridmove_wasm PRIVATE -mexec-model=reactor ${exports}
                    LINKER:--stack-first,-z,stack-size=1048576,--max-memory=2147483648,--strip-all)
