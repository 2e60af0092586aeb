foreach(program random_fields promises)
  add_executable(test_steppers_${program} ${program}.c plain.c)
  target_include_directories(test_steppers_${program} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(test_steppers_${program} PRIVATE gridmove_test_support PkgConfig::CMOCKA)
endforeach()

# Sanitizers and emulators are several times slower, so they play fewer seeds.
set(seeds "")
if(GRIDMOVE_SANITIZE OR CMAKE_CROSSCOMPILING)
  set(seeds 1001 20)
endif()
add_test(NAME steppers_random_fields COMMAND test_steppers_random_fields ${seeds})
add_test(NAME steppers_promises COMMAND test_steppers_promises)
