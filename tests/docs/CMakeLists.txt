if(NOT TARGET gridmove)
  return()
endif()

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# The C examples are compiled as this build is, so that its sanitizers watch them too.
set(c_flags -std=c11 -Wall -Wextra -Werror -I${PROJECT_SOURCE_DIR}/include)
if(GRIDMOVE_SANITIZE)
  list(APPEND c_flags -fsanitize=${GRIDMOVE_SANITIZE} -fno-sanitize-recover=all)
endif()
get_target_property(modules gridmove_formats GRIDMOVE_MODULES)
get_target_property(draw_modules gridmove_draw GRIDMOVE_MODULES)
pkg_check_modules(DOCS_OUTSIDE QUIET ${draw_modules} ${modules})
string(JOIN "\n" compile ${CMAKE_C_COMPILER} ${c_flags} example.c -o example
       $<TARGET_FILE:gridmove_formats> $<TARGET_FILE:gridmove_draw> $<TARGET_FILE:gridmove_core>
       ${DOCS_OUTSIDE_LINK_LIBRARIES} -lm -pthread)
file(GENERATE OUTPUT compile.txt CONTENT "${compile}\n")

set(runner Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py --build ${PROJECT_BINARY_DIR})
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page ${pages})
  cmake_path(GET page STEM name)
  add_test(NAME docs_${name} COMMAND ${runner} ${page})
endforeach()

add_test(NAME docs_runner COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_run.py)
set_tests_properties(docs_runner PROPERTIES ENVIRONMENT GRIDMOVE_BUILD=${PROJECT_BINARY_DIR})
add_test(NAME docs_links COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_links.py)
