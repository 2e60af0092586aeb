if(NOT TARGET gridmove_draw)
  return()
endif()

# The tests read each picture back with a parser that had no part in writing it.
find_package(EXPAT)
find_package(PNG)
get_target_property(modules gridmove_draw GRIDMOVE_MODULES)
if(NOT EXPAT_FOUND OR NOT PNG_FOUND OR NOT freetype2 IN_LIST modules)
  message(STATUS "The tests of pictures need expat, libpng, FreeType and a font")
  return()
endif()

foreach(program looks rules safety)
  add_executable(test_draw_${program} ${program}.c studio.c)
  target_link_libraries(test_draw_${program} PRIVATE gridmove_draw gridmove_test_support
                        PkgConfig::CMOCKA EXPAT::EXPAT PNG::PNG)
  add_test(NAME draw_${program} COMMAND test_draw_${program})
endforeach()
