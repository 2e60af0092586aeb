foreach(example castle blocks tactics battle)
  add_executable(gridmove_example_${example} ${example}.c)
  target_link_libraries(gridmove_example_${example} PRIVATE gridmove_core)
  set_target_properties(gridmove_example_${example} PROPERTIES
                        OUTPUT_NAME ${example} RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()

if(TARGET gridmove_formats)
  add_executable(gridmove_example_costmap costmap.c)
  target_link_libraries(gridmove_example_costmap PRIVATE gridmove_formats)
  set_target_properties(gridmove_example_costmap PROPERTIES
                        OUTPUT_NAME costmap RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endif()
