add_executable(test_map map.c)
target_link_libraries(test_map PRIVATE gridmove_test_support PkgConfig::CMOCKA)
add_test(NAME map COMMAND test_map)
