find_package(Threads REQUIRED)
set(sanitized 0)
if(GRIDMOVE_SANITIZE)
  set(sanitized 1)
endif()
foreach(program memory threads limits)
  add_executable(test_robust_${program} ${program}.c)
  target_link_libraries(test_robust_${program} PRIVATE gridmove_test_support PkgConfig::CMOCKA
                        Threads::Threads)
  target_compile_definitions(test_robust_${program} PRIVATE _XOPEN_SOURCE=700
                             SANITIZED=${sanitized})
  add_test(NAME robust_${program} COMMAND test_robust_${program})
endforeach()
target_sources(test_robust_memory PRIVATE tour.c)
