# The extension module. scikit-build-core configures this, from pyproject.toml.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)

file(GLOB sources CONFIGURE_DEPENDS native/*.c)
python_add_library(_native MODULE WITH_SOABI ${sources})
set_target_properties(_native PROPERTIES C_VISIBILITY_PRESET hidden)
target_link_libraries(_native PRIVATE gridmove_draw gridmove_formats gridmove_core)
install(TARGETS _native LIBRARY DESTINATION gridmove)

option(GRIDMOVE_PYTHON_BENCH "Build the C side of python/bench" OFF)
if(GRIDMOVE_PYTHON_BENCH)
  add_executable(small_fields bench/small_fields.c)
  target_link_libraries(small_fields PRIVATE gridmove_core)
endif()
