set(GRIDMOVE_WITHOUT "" CACHE STRING
    "Outside libraries to leave out, of PNG;YAML;EXPAT;JANSSON;ZLIB;ZSTD")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(gridmove_formats ${sources})
target_include_directories(gridmove_formats PRIVATE .)
target_link_libraries(gridmove_formats PUBLIC gridmove_core)

find_package(PkgConfig QUIET)
set(found_modules "")
# libpng comes before zlib, which it needs.
foreach(pair PNG:libpng YAML:yaml-0.1 EXPAT:expat JANSSON:jansson ZLIB:zlib ZSTD:libzstd)
  string(REPLACE ":" ";" pair ${pair})
  list(GET pair 0 name)
  list(GET pair 1 module)
  if(PKG_CONFIG_FOUND AND NOT name IN_LIST GRIDMOVE_WITHOUT)
    pkg_check_modules(GMF_${name} QUIET ${module})
  endif()
  if(NOT GMF_${name}_FOUND OR name IN_LIST GRIDMOVE_WITHOUT)
    message(STATUS "gridmove: the map readers that need ${module} are left out")
    set_property(TARGET gridmove_formats APPEND PROPERTY GRIDMOVE_MISSING ${module})
    continue()
  endif()
  list(APPEND found_modules ${module})
  target_compile_definitions(gridmove_formats PRIVATE GMF_HAVE_${name}=1)
  target_include_directories(gridmove_formats SYSTEM PRIVATE ${GMF_${name}_INCLUDE_DIRS})
  target_link_libraries(gridmove_formats PRIVATE ${GMF_${name}_LINK_LIBRARIES})
endforeach()

# The pkg-config modules that the static library needs.
set_target_properties(gridmove_formats PROPERTIES GRIDMOVE_MODULES "${found_modules}")
