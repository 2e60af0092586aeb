# 64-bit Windows, with Clang as MSVC. MinGW-w64's headers stand in for Microsoft's, which Debian
# does not have, so libraries can be compiled but no program linked.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
file(GLOB llvm_folders /usr/lib/llvm-*/bin)
find_program(CMAKE_C_COMPILER clang-cl PATHS ${llvm_folders} REQUIRED)
set(CMAKE_C_FLAGS_INIT
    "/imsvc /usr/share/mingw-w64/include /FI \"${CMAKE_CURRENT_LIST_DIR}/msvc.h\"")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
