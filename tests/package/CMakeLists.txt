# What needs an installation is in the script `check`.
if(NOT TARGET gridmove_core_shared OR WIN32 OR APPLE)
  return()
endif()

foreach(part core formats draw)
  if(TARGET gridmove_${part}_shared)
    add_test(NAME exports_${part} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/exports
             $<TARGET_FILE:gridmove_${part}_shared> ${CMAKE_CURRENT_SOURCE_DIR}/${part}.symbols)
  endif()
endforeach()
