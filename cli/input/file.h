/* file.h: reads whole files. The name "-" is standard input, which can be read once. */
#ifndef CLI_INPUT_FILE_H
#define CLI_INPUT_FILE_H

#include "base/text.h"

bool is_standard_input(const char *path);

/* What messages call a file. */
const char *file_title(const char *path);

/* Each fails if the file cannot be read. The second gives UTF-8 with no byte-order mark, in which
 * every line ends with a plain newline, and fails if the file is not text. */
text read_bytes(const char *path);
text read_text(const char *path);

#endif
