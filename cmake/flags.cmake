# How every target of gridmove is compiled. Nothing here reaches a parent project.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(BUILD_SHARED_LIBS OFF) # Shared libraries are linked from the static ones' objects.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
endif()

# A fused multiply-add rounds differently, and plans must be the same on every CPU.
if(MSVC) # or clang-cl
  add_compile_options(/fp:precise $<$<C_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
  add_compile_options(/W3 /utf-8 $<$<BOOL:${GRIDMOVE_WERROR}>:/WX>)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
  set(GRIDMOVE_SHARED OFF) # Its linker cannot read the list of exports.
elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang|IntelLLVM")
  add_compile_options(-ffp-contract=off)
  add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes)
  if(GRIDMOVE_WERROR)
    add_compile_options(-Werror)
  endif()
endif()

# Windows has its mathematics in the C library.
set(GRIDMOVE_LIBM "")
if(NOT WIN32)
  set(GRIDMOVE_LIBM m)
endif()

if(GRIDMOVE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
  if(NOT GRIDMOVE_SANITIZE)
    set(GRIDMOVE_SANITIZE address,undefined)
  endif()
endif()

if(GRIDMOVE_SANITIZE)
  # Whatever the build type, a sanitized build keeps its asserts and stops at the first finding.
  add_compile_options(-fsanitize=${GRIDMOVE_SANITIZE} -fno-sanitize-recover=all -UNDEBUG -DGM_SMALL_CODE
                      $<$<NOT:$<CONFIG:Debug>>:-O1> -g1 -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GRIDMOVE_SANITIZE})
  set(GRIDMOVE_SHARED OFF)
endif()
