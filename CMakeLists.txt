cmake_minimum_required(VERSION 3.21)

file(STRINGS include/gridmove/gridmove.h version_line REGEX "^#define GM_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(gridmove VERSION ${version} LANGUAGES C
        DESCRIPTION "The exact cheapest plan for any piece on a grid")

# A Python wheel links the static libraries into its module, and holds nothing else.
if(SKBUILD)
  foreach(switch COMMAND SHARED INSTALL TESTS)
    set(GRIDMOVE_${switch} OFF CACHE BOOL "")
  endforeach()
endif()

# Inside another project the default is the static core alone, which needs only libc.
include(CMakeDependentOption)
option(GRIDMOVE_CORE_ONLY "Leave out everything but the core library" OFF)
cmake_dependent_option(GRIDMOVE_FORMATS "Build the map readers" ${PROJECT_IS_TOP_LEVEL}
                       "NOT GRIDMOVE_CORE_ONLY" OFF)
cmake_dependent_option(GRIDMOVE_DRAW "Build the picture library" ${PROJECT_IS_TOP_LEVEL}
                       "NOT GRIDMOVE_CORE_ONLY" OFF)
cmake_dependent_option(GRIDMOVE_COMMAND "Build the gridmove command" ${PROJECT_IS_TOP_LEVEL}
                       "GRIDMOVE_FORMATS;GRIDMOVE_DRAW" OFF)
cmake_dependent_option(GRIDMOVE_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL}
                       "GRIDMOVE_COMMAND" OFF)
option(GRIDMOVE_SHARED "Build shared libraries beside the static ones" ${PROJECT_IS_TOP_LEVEL})
option(GRIDMOVE_INSTALL "Take part in cmake --install" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(GRIDMOVE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL}
                       "NOT GRIDMOVE_CORE_ONLY OR GRIDMOVE_TEST_SUITES" OFF)
option(GRIDMOVE_FUZZ "Build the fuzzers (needs Clang)" OFF)
option(GRIDMOVE_WERROR "Treat compiler warnings as errors" OFF)
set(GRIDMOVE_WITHOUT "" CACHE STRING
    "Outside libraries to leave out, of PNG;FREETYPE;JPEG;YAML;EXPAT;JANSSON;ZLIB;ZSTD")
set(GRIDMOVE_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")
set(GRIDMOVE_TEST_SUITES "" CACHE STRING "The folders of tests/ to build; empty for all")

include(GNUInstallDirs)
include(cmake/flags.cmake)

if(GRIDMOVE_TESTS)
  enable_testing()
endif()

macro(gridmove_part switch folder)
  if(GRIDMOVE_${switch})
    add_subdirectory(${folder})
  endif()
endmacro()

include_directories(${PROJECT_SOURCE_DIR}) # for "common/NAME.h"
add_subdirectory(common)
add_subdirectory(src)
gridmove_part(FORMATS formats)
gridmove_part(DRAW draw)
include(cmake/libraries.cmake)

gridmove_part(COMMAND cli)
gridmove_part(EXAMPLES examples)
gridmove_part(TESTS tests)
gridmove_part(FUZZ fuzz)
if(SKBUILD)
  add_subdirectory(python)
endif()

if(GRIDMOVE_INSTALL)
  include(cmake/install.cmake)
endif()
