file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(gridmove_core ${sources} $<TARGET_OBJECTS:gridmove_common>)
set_target_properties(gridmove_core PROPERTIES OUTPUT_NAME gridmove)
target_include_directories(gridmove_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           PRIVATE .)
target_link_libraries(gridmove_core PUBLIC ${GRIDMOVE_LIBM})

file(GLOB pieces CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/pieces/*.piece)
set(embed_pieces ${PROJECT_SOURCE_DIR}/cmake/embed_pieces.cmake)
set(builtin_pieces ${CMAKE_CURRENT_BINARY_DIR}/builtin_pieces.h)
add_custom_command(OUTPUT ${builtin_pieces}
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${builtin_pieces} -P ${embed_pieces}
  DEPENDS ${pieces} ${embed_pieces}
  VERBATIM)
target_sources(gridmove_core PRIVATE ${builtin_pieces})
target_include_directories(gridmove_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
