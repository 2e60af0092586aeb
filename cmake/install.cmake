# What `cmake --install` gives. Nothing in it names the prefix, so the tree can be moved.

include(CMakePackageConfigHelpers)

install(TARGETS ${libraries} EXPORT gridmove INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES LICENSE TYPE DOC)
if(TARGET gridmove)
  install(TARGETS gridmove)
  install(FILES cli/gridmove.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/gridmove)
install(EXPORT gridmove NAMESPACE gridmove:: FILE gridmove-targets.cmake DESTINATION ${package})
write_basic_package_version_file(gridmove-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/gridmove-config.cmake ${PROJECT_BINARY_DIR}/gridmove-config-version.cmake
        DESTINATION ${package})

# Installs a library's header and its file for pkg-config.
function(gridmove_install_module header module description requires private_requires)
  install(FILES include/gridmove/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/gridmove)
  file(RELATIVE_PATH to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
       ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  string(REPLACE - _ file ${module})
  list(JOIN private_requires " " private_requires)
  configure_file(cmake/gridmove.pc.in ${module}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${module}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

gridmove_install_module(gridmove.h gridmove "${PROJECT_DESCRIPTION}" "" "")
if(TARGET gridmove_formats)
  get_target_property(modules gridmove_formats GRIDMOVE_MODULES)
  gridmove_install_module(formats.h gridmove-formats "Map readers for gridmove" gridmove
                          "${modules}")
  install(FILES include/gridmove/vehicles.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/gridmove)
endif()
if(TARGET gridmove_draw)
  get_target_property(modules gridmove_draw GRIDMOVE_MODULES)
  gridmove_install_module(draw.h gridmove-draw "Pictures of gridmove's plans" gridmove "${modules}")
endif()
