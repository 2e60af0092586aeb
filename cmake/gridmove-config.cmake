include("${CMAKE_CURRENT_LIST_DIR}/gridmove-targets.cmake")

# A component is named as its target is: formats, draw_shared and so on.
foreach(gridmove_component IN LISTS gridmove_FIND_COMPONENTS)
  if(TARGET gridmove::${gridmove_component})
    set(gridmove_${gridmove_component}_FOUND TRUE)
  else()
    set(gridmove_${gridmove_component}_FOUND FALSE)
    if(gridmove_FIND_REQUIRED_${gridmove_component})
      set(gridmove_FOUND FALSE)
      set(gridmove_NOT_FOUND_MESSAGE "This gridmove has no component '${gridmove_component}'. \
A full build has gridmove, formats and draw, and each of those with _shared.")
    endif()
  endif()
endforeach()
unset(gridmove_component)
