/* json.h: reads a JSON file through jansson. */
#ifndef CLI_INPUT_JSON_H
#define CLI_INPUT_JSON_H

#include <jansson.h>

/* Fails with the line and column of any fault. Every number is a real, so that no cost is too
 * large. Release with json_decref. */
json_t *read_json(const char *path);

#endif
