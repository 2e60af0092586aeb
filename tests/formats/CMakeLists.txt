if(NOT TARGET gridmove_formats)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(test_formats ${sources})
target_link_libraries(test_formats PRIVATE gridmove_formats gridmove_test_support PkgConfig::CMOCKA)
get_target_property(missing gridmove_formats GRIDMOVE_MISSING)
target_compile_definitions(test_formats PRIVATE ALL_LIBRARIES=$<NOT:$<BOOL:${missing}>>)
# A sample names only the fields that it needs.
target_compile_options(test_formats PRIVATE -Wno-missing-field-initializers)
add_test(NAME formats COMMAND test_formats WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/files)
