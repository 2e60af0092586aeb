# One program holds every target. fuzz/run builds and runs it.

find_package(Threads REQUIRED)
if(NOT TARGET gridmove_test_support)
  add_subdirectory(../tests/support support)
endif()

# The command, as a function that returns where it would have ended the process.
get_target_property(command_sources gridmove SOURCES)
add_library(gridmove_fuzzed_command OBJECT ${command_sources})
target_include_directories(gridmove_fuzzed_command PRIVATE
                           $<TARGET_PROPERTY:gridmove,INCLUDE_DIRECTORIES>)
target_compile_definitions(gridmove_fuzzed_command PRIVATE
                           $<TARGET_PROPERTY:gridmove,COMPILE_DEFINITIONS>
                           main=command_main _Exit=command_exit)

file(GLOB sources CONFIGURE_DEPENDS *.c ../tests/formats/*_samples.c)
add_executable(gridmove_fuzz ${sources})
target_compile_options(gridmove_fuzz PRIVATE -Wno-missing-field-initializers)
target_link_libraries(gridmove_fuzz PRIVATE gridmove_fuzzed_command gridmove_test_support
                      $<TARGET_PROPERTY:gridmove,LINK_LIBRARIES>)
target_link_options(gridmove_fuzz PRIVATE -fsanitize=fuzzer
                    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)

# Inputs are worth keeping for what they reach in the product, not in the oracle.
target_compile_options(gridmove_test_support PRIVATE -fno-sanitize=fuzzer-no-link)

# Tracing comparisons finds a parser's keywords. In the engine's loops it only costs time.
foreach(folder graph kernel cache bound program search answer)
  file(GLOB_RECURSE engine ${PROJECT_SOURCE_DIR}/src/${folder}/*.c)
  set_property(SOURCE ${engine} TARGET_DIRECTORY gridmove_core APPEND PROPERTY COMPILE_OPTIONS
               -fno-sanitize-coverage=trace-cmp)
endforeach()
