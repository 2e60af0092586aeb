# The benchmark is a project of its own, which takes gridmove in as a user's project would.
cmake_minimum_required(VERSION 3.21)
project(gridmove_bench LANGUAGES C)

set(GRIDMOVE_FORMATS ON CACHE BOOL "")
add_subdirectory(.. gridmove)

find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
add_executable(bench ${sources})
target_compile_options(bench PRIVATE -Wall -Wextra -Wshadow)
target_link_libraries(bench PRIVATE gridmove_formats gridmove_core Threads::Threads m)

# The rivals are compiled for this very CPU. gridmove is built as it ships.
include(CheckCCompilerFlag)
check_c_compiler_flag(-march=native CAN_TUNE)
if(CAN_TUNE)
  set(tune -march=native)
endif()
set_source_files_properties(hand/hand.c hand/rules.c hand/jumps.c hand/lattice.c PROPERTIES COMPILE_OPTIONS "${tune}")

option(BENCH_PEERS "Build the programs that run libtcod and Boost.Graph" OFF)
if(BENCH_PEERS)
  enable_language(CXX)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(TCOD REQUIRED IMPORTED_TARGET libtcod)
  foreach(peer boost_path tcod_path tcod_field)
    add_executable(${peer} peers/${peer}.cpp)
    target_compile_features(${peer} PRIVATE cxx_std_17)
    target_compile_options(${peer} PRIVATE ${tune})
  endforeach()
  target_link_libraries(tcod_path PRIVATE PkgConfig::TCOD)
  target_link_libraries(tcod_field PRIVATE PkgConfig::TCOD)
endif()
