# Gives each static library its public name, gridmove::NAME, and a shared twin made from the same
# objects, gridmove::NAME_shared. Sets `libraries` to all of them, for install.cmake.

function(gridmove_publish target name)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  add_library(gridmove::${name} ALIAS ${target})
  set(libraries ${libraries} ${target} PARENT_SCOPE)
endfunction()

function(gridmove_add_twin static file)
  set(shared ${static}_shared)
  add_library(${shared} SHARED $<TARGET_OBJECTS:${static}> $<TARGET_OBJECTS:gridmove_common>)
  add_dependencies(${shared} ${static})
  set_target_properties(${shared} PROPERTIES OUTPUT_NAME ${file} LINKER_LANGUAGE C
                        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

  get_target_property(outside ${static} LINK_LIBRARIES)
  list(REMOVE_ITEM outside gridmove_core outside-NOTFOUND)
  target_link_libraries(${shared} PRIVATE ${outside} ${GRIDMOVE_LIBM})
  if(static STREQUAL gridmove_core)
    target_include_directories(${shared} INTERFACE
                               $<TARGET_PROPERTY:gridmove_core,INTERFACE_INCLUDE_DIRECTORIES>)
  else()
    target_link_libraries(${shared} PUBLIC gridmove_core_shared)
    if(NOT APPLE AND NOT DEFINED CMAKE_INSTALL_RPATH)
      set_target_properties(${shared} PROPERTIES INSTALL_RPATH $ORIGIN)
    endif()
  endif()

  # On Windows dllexport would mark the static library too, so the list alone does the exporting.
  if(NOT WIN32)
    target_compile_definitions(${static} PRIVATE GM_BUILDING_SHARED)
    target_compile_options(${static} PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  endif()
  if(NOT APPLE)
    target_link_options(${shared} PRIVATE LINKER:--no-undefined
                        "LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map")
  endif()
endfunction()

set(libraries "")
foreach(part core formats draw)
  if(NOT TARGET gridmove_${part})
    continue()
  endif()
  string(REPLACE core gridmove name ${part})
  string(REPLACE _core "" file gridmove_${part})
  gridmove_publish(gridmove_${part} ${name})
  if(GRIDMOVE_SHARED)
    gridmove_add_twin(gridmove_${part} ${file})
    gridmove_publish(gridmove_${part}_shared ${name}_shared)
  endif()
endforeach()
