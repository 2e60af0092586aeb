include("${CMAKE_CURRENT_LIST_DIR}/gridmove-targets.cmake")

# Only those who link the static gridmove::draw need libpng, so its absence is no error here.
if(TARGET gridmove::draw)
  find_package(PNG QUIET)
endif()
