option(GRIDMOVE_STATIC_COMMAND "Link the command statically where that works, for a faster start" ON)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED jansson)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(gridmove ${sources})
target_include_directories(gridmove PRIVATE .)
target_include_directories(gridmove SYSTEM PRIVATE ${JANSSON_INCLUDE_DIRS})
target_compile_definitions(gridmove PRIVATE _GNU_SOURCE)

# The dynamic loader takes longer than a short batch does. Only the linker's -static and libraries
# named by -l are used, so one trial link tells whether every archive is there.
get_target_property(modules gridmove_formats GRIDMOVE_MODULES)
get_target_property(draw_modules gridmove_draw GRIDMOVE_MODULES)
pkg_check_modules(OUTSIDE QUIET ${draw_modules} ${modules} jansson)
list(TRANSFORM OUTSIDE_STATIC_LIBRARY_DIRS PREPEND -L OUTPUT_VARIABLE archives)
list(APPEND archives ${OUTSIDE_STATIC_LIBRARIES} Threads::Threads m -static)
if(GRIDMOVE_STATIC_COMMAND AND NOT GRIDMOVE_SANITIZE)
  include(CheckCSourceCompiles)
  set(CMAKE_REQUIRED_LIBRARIES ${archives})
  set(CMAKE_REQUIRED_QUIET ON)
  check_c_source_compiles("int main(void) { return 0; }" GRIDMOVE_ARCHIVES_LINK)
endif()

if(GRIDMOVE_STATIC_COMMAND AND NOT GRIDMOVE_SANITIZE AND GRIDMOVE_ARCHIVES_LINK)
  # By file, since the targets would bring their shared dependencies along.
  add_dependencies(gridmove gridmove_formats gridmove_draw)
  target_link_libraries(gridmove PRIVATE $<TARGET_FILE:gridmove_formats>
                        $<TARGET_FILE:gridmove_draw> gridmove_core ${archives})
else()
  target_link_libraries(gridmove PRIVATE gridmove_formats gridmove_draw ${JANSSON_LINK_LIBRARIES}
                        Threads::Threads)
endif()
