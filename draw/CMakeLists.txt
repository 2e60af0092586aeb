option(GRIDMOVE_PNG "Draw PNG pictures as well as SVG, if libpng is found" ON)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(gridmove_draw ${sources})
target_include_directories(gridmove_draw PRIVATE .)
target_link_libraries(gridmove_draw PUBLIC gridmove_core)

if(GRIDMOVE_PNG)
  find_package(PNG)
endif()
if(GRIDMOVE_PNG AND PNG_FOUND)
  target_compile_definitions(gridmove_draw PRIVATE GMD_HAVE_PNG)
  target_link_libraries(gridmove_draw PRIVATE PNG::PNG)
endif()
