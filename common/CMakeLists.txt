# Plumbing that the libraries and the command share, on libc alone. It is private: the static core
# holds it for all of them, and each shared library has a hidden copy.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(gridmove_common OBJECT ${sources})
target_include_directories(gridmove_common PRIVATE ${PROJECT_SOURCE_DIR}/include)
