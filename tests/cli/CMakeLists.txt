if(NOT TARGET gridmove)
  return()
endif()

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

file(GLOB suites CONFIGURE_DEPENDS test_*.py)
if(NOT GRIDMOVE_EXAMPLES)
  list(FILTER suites EXCLUDE REGEX "test_examples.py$")
endif()
foreach(suite ${suites})
  cmake_path(GET suite STEM module)
  string(REPLACE test_ cli_ name ${module})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT GRIDMOVE_BUILD=${PROJECT_BINARY_DIR})
endforeach()
