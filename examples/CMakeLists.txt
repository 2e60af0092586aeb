foreach(example castle blocks tactics)
  add_executable(gridmove_example_${example} ${example}.c)
  target_link_libraries(gridmove_example_${example} PRIVATE gridmove_core)
  set_target_properties(gridmove_example_${example} PROPERTIES
                        OUTPUT_NAME ${example} RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
