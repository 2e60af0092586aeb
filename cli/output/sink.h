/* sink.h: where output goes: standard output, or a file that appears whole or not at all. */
#ifndef CLI_OUTPUT_SINK_H
#define CLI_OUTPUT_SINK_H

#include "args/args.h"

typedef struct sink {
    int descriptor;
    const char *title;
    char *target; /* the file to replace, or NULL if the output goes straight to its place */
    text draft;   /* the path of the file being written meanwhile */
} sink;

/* How much output to gather between writes. */
enum { SINK_BLOCK = 1 << 16 };

/* `path` is NULL or "-" for standard output. One file may be open at a time. All of these fail on
 * any trouble, and an interrupt while a file is open leaves its path as it was. */
sink sink_open(const char *path);
void sink_write(sink *out, const char *bytes, size_t length);
void sink_drain(sink *out, text *gathered); /* writes it and empties it */
void sink_close(sink *out);

/* Each writes the text and frees it: the second to standard output. */
void print_to(const char *path, text *gathered);
void print(text *gathered);

/* Fails if --output or --picture names a file that the command line also reads. */
void protect_inputs(const args *line);

bool has_extension(const char *path, const char *extension);

#endif
