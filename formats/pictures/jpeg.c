/* jpeg.c: JPEG images, through libjpeg. */
#include "base/bytes.h"
#include "pictures/picture.h"
#include "readers.h"

bool gmf_is_jpeg(const gmf_reader *reader, gmf_span content) {
    (void)reader;
    return gmf_starts(content, "\xFF\xD8\xFF");
}

#if GMF_HAVE_JPEG

#include <setjmp.h>
#include <stdio.h> /* jpeglib.h needs it first */

#include <jerror.h>
#include <jpeglib.h>

enum {
    MAX_SCANS = 100,        /* of a progressive image; each takes time, and may be a few bytes */
    PIXELS_TO_A_BYTE = 512, /* a block of 64 takes a bit at least */
};

typedef struct decoder {
    struct jpeg_decompress_struct jpeg; /* first, so that libjpeg's calls can find the rest */
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    gmf_reader *reader;
    gmf_span content;
    jmp_buf escape;
} decoder;

static void on_error(j_common_ptr jpeg) {
    decoder *self = (decoder *)jpeg;
    char cause[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, cause);
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        (void)GMF_NO_MEMORY(self->reader);
    else
        (void)GMF_FAIL(self->reader, "the JPEG cannot be read: %s", GMF_SHOW(cause));
    longjmp(self->escape, 1);
}

/* After most warnings libjpeg would make up the pixels that are missing. */
static void on_message(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR) on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg) {
    decoder *self = (decoder *)jpeg;
    if (self->jpeg.input_scan_number <= MAX_SCANS) return;
    (void)GMF_TOO_LARGE(self->reader, "the JPEG passes the limit of %d scans", MAX_SCANS);
    longjmp(self->escape, 1);
}

static bool read_image(decoder *self, gmf_picture *picture) {
    struct jpeg_decompress_struct *jpeg = &self->jpeg;
    gmf_reader *reader = self->reader;
    gmf_span content = self->content;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &self->progress;
    jpeg_mem_src(jpeg, (const unsigned char *)content.at, (unsigned long)gmf_length(content));
    (void)jpeg_read_header(jpeg, TRUE);
    int64_t width = jpeg->image_width;
    int64_t height = jpeg->image_height;
    uint64_t pixels = (uint64_t)(width * height);
    if (!gmf_check_size(reader, width, height) ||
        !gmf_check_promise(reader, width, height, pixels / PIXELS_TO_A_BYTE, content) ||
        !gmf_check_unpacked_image(reader, pixels * (uint64_t)jpeg->num_components) ||
        !gmf_picture_begin(reader, picture, width, height, false))
        return false;
    jpeg->out_color_space = JCS_GRAYSCALE;
    (void)jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = picture->greys + (size_t)jpeg->output_scanline * (size_t)width;
        (void)jpeg_read_scanlines(jpeg, &row, 1);
    }
    return true;
}

static bool read_guarded(decoder *self, gmf_picture *picture) {
    if (setjmp(self->escape)) return false;
    return read_image(self, picture);
}

bool gmf_decode_jpeg(gmf_reader *reader, gmf_span content, gmf_picture *picture) {
    decoder self = {.reader = reader, .content = content, .progress.progress_monitor = on_progress};
    self.jpeg.err = jpeg_std_error(&self.errors);
    self.errors.error_exit = on_error;
    self.errors.emit_message = on_message;
    bool read = read_guarded(&self, picture);
    jpeg_destroy_decompress(&self.jpeg);
    return read;
}

#elif !GMF_HOSTED

bool gmf_decode_jpeg(gmf_reader *reader, gmf_span content, gmf_picture *picture) {
    (void)content, (void)picture;
    return GMF_LACKS(reader, "JPEG", "libjpeg");
}

#endif
