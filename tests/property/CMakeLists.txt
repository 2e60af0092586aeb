foreach(program property signature)
  add_executable(gridmove_${program} ${program}.c)
  target_link_libraries(gridmove_${program} PRIVATE gridmove_test_support)
endforeach()

# Sanitizers and emulators are several times slower, so they play other seeds, and fewer.
set(seeds "")
if(GRIDMOVE_SANITIZE OR CMAKE_CROSSCOMPILING)
  set(seeds 10001 300)
endif()
add_test(NAME property COMMAND gridmove_property ${seeds})
add_test(NAME signature COMMAND gridmove_signature)
