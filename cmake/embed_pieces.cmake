# Writes pieces/*.piece as the C header that src/piece/named.c includes:
#   cmake -DOUTPUT=builtin_pieces.h -P cmake/embed_pieces.cmake
cmake_minimum_required(VERSION 3.18)
if(NOT OUTPUT)
  message(FATAL_ERROR "Name the header to write, with -DOUTPUT=FILE before -P.")
endif()

file(GLOB files "${CMAKE_CURRENT_LIST_DIR}/../pieces/*.piece")
list(SORT files)
set(names "")
set(texts "")
foreach(file IN LISTS files)
  get_filename_component(name "${file}" NAME_WE)
  file(READ "${file}" text)
  string(REPLACE "\r" "" text "${text}")
  string(REGEX REPLACE "([\\\\\"?])" "\\\\\\1" text "${text}")
  string(REGEX REPLACE "\n$" "" text "${text}")
  string(REPLACE "\n" "\\n\"\n     \"" text "${text}")
  string(APPEND names "    \"${name}\",\n")
  string(APPEND texts "    (\"${text}\\n\"),\n")
endforeach()

file(WRITE "${OUTPUT}"
  "/* Made from the files in pieces/ by cmake/embed_pieces.cmake. */\n"
  "static const char *const builtin_names[] = {\n${names}};\n"
  "static const char *const builtin_texts[] = {\n${texts}};\n")
