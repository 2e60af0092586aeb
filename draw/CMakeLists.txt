file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(gridmove_draw ${sources})
target_include_directories(gridmove_draw PRIVATE .)
target_link_libraries(gridmove_draw PUBLIC gridmove_core)

# An SVG needs no library, and embeds a large map with libpng. A PNG needs FreeType too, and a font.
# The font is compiled in, so that a picture is the same wherever the program runs.
find_package(PkgConfig QUIET)
find_file(GRIDMOVE_FONT NAMES DejaVuSans.ttf LiberationSans-Regular.ttf NotoSans-Regular.ttf
          PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF truetype truetype/liberation
                        truetype/noto
          NO_CMAKE_FIND_ROOT_PATH DOC "The TrueType font of PNG pictures")

set(found_modules "")
foreach(pair PNG:libpng FREETYPE:freetype2)
  string(REPLACE ":" ";" pair ${pair})
  list(GET pair 0 name)
  list(GET pair 1 module)
  if(PKG_CONFIG_FOUND AND NOT name IN_LIST GRIDMOVE_WITHOUT)
    pkg_check_modules(GMD_${name} QUIET ${module})
  endif()
  if(NOT GMD_${name}_FOUND OR name IN_LIST GRIDMOVE_WITHOUT)
    message(STATUS "gridmove: without ${module}, pictures are SVG only")
    break()
  elseif(name STREQUAL FREETYPE AND NOT GRIDMOVE_FONT)
    message(STATUS "gridmove: without a font (-DGRIDMOVE_FONT=FILE), pictures are SVG only")
    break()
  endif()
  list(PREPEND found_modules ${module})
  target_compile_definitions(gridmove_draw PRIVATE GMD_HAVE_${name})
  target_include_directories(gridmove_draw SYSTEM PRIVATE ${GMD_${name}_INCLUDE_DIRS})
  target_link_libraries(gridmove_draw PRIVATE ${GMD_${name}_LINK_LIBRARIES})
endforeach()

if(freetype2 IN_LIST found_modules)
  set(embed_font ${CMAKE_CURRENT_SOURCE_DIR}/embed_font.cmake)
  add_custom_command(OUTPUT font_file.c
    COMMAND ${CMAKE_COMMAND} -DFONT=${GRIDMOVE_FONT} -DOUTPUT=font_file.c -P ${embed_font}
    DEPENDS ${GRIDMOVE_FONT} ${embed_font}
    VERBATIM)
  target_sources(gridmove_draw PRIVATE font_file.c)
endif()

# The pkg-config modules that the static library needs.
set_target_properties(gridmove_draw PROPERTIES GRIDMOVE_MODULES "${found_modules}")
