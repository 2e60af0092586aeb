add_executable(test_base_message message.c)
target_include_directories(test_base_message PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_base_message PRIVATE gridmove_core PkgConfig::CMOCKA)
add_test(NAME base_message COMMAND test_base_message)
