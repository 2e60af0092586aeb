# Each folder with a CMakeLists.txt is a suite: `ctest --test-dir build/tests/piece` runs one.

find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND AND NOT GRIDMOVE_TEST_SUITES)
  message(FATAL_ERROR "The tests need cmocka: install it, or pass -DGRIDMOVE_TESTS=OFF.")
endif()

set(suites ${GRIDMOVE_TEST_SUITES})
if(NOT suites)
  file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
  list(TRANSFORM suites REPLACE "/CMakeLists.txt$" "")
endif()

# Sanitizers and emulators are several times slower, so they play only one in so many random scenes.
if(GRIDMOVE_SANITIZE OR CMAKE_CROSSCOMPILING)
  add_compile_definitions(THINNING=5)
else()
  add_compile_definitions(THINNING=1)
endif()

foreach(suite ${suites})
  add_subdirectory(${suite})
endforeach()
