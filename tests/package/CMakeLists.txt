# What needs an installation is in the script `check`.

# Programs written for the first release, with its headers, on today's libraries. Nothing in
# released/ is ever edited.
set(released ${CMAKE_CURRENT_SOURCE_DIR}/released)
foreach(example castle blocks tactics)
  add_library(released_${example} OBJECT released/${example}.c)
  set_target_properties(released_${example} PROPERTIES INCLUDE_DIRECTORIES ${released})
  foreach(library core core_shared)
    if(TARGET gridmove_${library})
      set(name released_${example}_${library})
      add_executable(${name} $<TARGET_OBJECTS:released_${example}>)
      target_link_libraries(${name} PRIVATE gridmove_${library} ${GRIDMOVE_LIBM})
      add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_released ${example}
               ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${name}>)
    endif()
  endforeach()
endforeach()

if(NOT TARGET gridmove_core_shared OR WIN32 OR APPLE)
  return()
endif()

foreach(part core formats draw)
  if(TARGET gridmove_${part}_shared)
    add_test(NAME exports_${part} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/exports
             $<TARGET_FILE:gridmove_${part}_shared> ${CMAKE_CURRENT_SOURCE_DIR}/${part}.symbols)
  endif()
endforeach()
