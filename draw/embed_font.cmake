# Writes the font file FONT as the C source OUTPUT.
file(READ ${FONT} bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(WRITE ${OUTPUT} "#include <stddef.h>
const unsigned char gmd_font_file[] = {${bytes}};
const size_t gmd_font_file_length = sizeof gmd_font_file;
")
