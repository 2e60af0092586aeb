# gridmove.wasm: the core and the readers. js/build configures this.
cmake_minimum_required(VERSION 3.21)
project(gridmove_wasm LANGUAGES C)

set(GRIDMOVE_FORMATS ON CACHE BOOL "")
add_subdirectory(../.. gridmove EXCLUDE_FROM_ALL)
# JavaScript parses documents and unpacks data for the readers: see formats/host.
target_compile_definitions(gridmove_formats PRIVATE GMF_HOSTED=1)

# A page downloads every byte, so what runs once for a map, a piece or a check is made small.
target_compile_options(gridmove_formats PRIVATE -Os)
file(GLOB_RECURSE cold ../../src/check/*.c ../../src/piece/*.c)
set_source_files_properties(${cold} TARGET_DIRECTORY gridmove_core PROPERTIES COMPILE_OPTIONS -Os)

set(exports ${PROJECT_BINARY_DIR}/exports.txt)
add_custom_command(OUTPUT layout.c ${exports}
                   COMMAND node ${PROJECT_SOURCE_DIR}/generate.js ${PROJECT_BINARY_DIR}
                   DEPENDS generate.js ../src/native.ts ../src/structs.ts)

add_executable(gridmove_wasm glue.c layout.c)
set_target_properties(gridmove_wasm PROPERTIES OUTPUT_NAME gridmove SUFFIX .wasm
                                               LINK_DEPENDS ${exports})
target_include_directories(gridmove_wasm PRIVATE .)
target_link_libraries(gridmove_wasm PRIVATE gridmove_formats gridmove_core)
# With the stack first, an overflow traps. Below 2 GiB, a pointer is a positive int32 in JavaScript.
target_link_options(gridmove_wasm PRIVATE -mexec-model=reactor @${exports}
                    LINKER:--stack-first,-z,stack-size=1048576,--max-memory=2147483648,--strip-all)
