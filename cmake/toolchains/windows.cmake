# 64-bit Windows, with MinGW-w64. ctest runs the programs under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
# GCC checks our printf-like functions against Microsoft's old printf, though MinGW's own is called.
set(CMAKE_C_FLAGS_INIT -Wno-format)
