# The oracle and the random scenes. It needs only libc and the core, so that it cross-builds.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(gridmove_test_support STATIC ${sources})
target_include_directories(gridmove_test_support PUBLIC . PRIVATE ${PROJECT_SOURCE_DIR}/src) # for the tuning
target_link_libraries(gridmove_test_support PUBLIC gridmove_core)
