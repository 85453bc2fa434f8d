#include "base/png.h"

#include <gio/gio.h>

enum { HEADER_BYTES = 13, EIGHT_BIT_RGB = 8 << 24 | 2 << 16 };

G_STATIC_ASSERT(sizeof(Pixel) == 3);

static guint32 crc_of(const guint8 *bytes, gsize size) {
    guint32 crc = G_MAXUINT32;
    for (gsize i = 0; i < size; i++) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return ~crc;
}

static void add_number(GByteArray *bytes, guint32 number) {
    guint32 big_endian = GUINT32_TO_BE(number);
    g_byte_array_append(bytes, (const guint8 *)&big_endian, sizeof big_endian);
}

static void add_chunk(GByteArray *png, const char *type, const void *data, gsize size) {
    add_number(png, (guint32)size);
    guint start = png->len;
    g_byte_array_append(png, (const guint8 *)type, 4);
    g_byte_array_append(png, data, (guint)size);
    add_number(png, crc_of(png->data + start, png->len - start));
}

static GBytes *compress_rows(const Pixel *pixels, guint width, guint height) {
    g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
    g_autoptr(GZlibCompressor) zlib = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB, -1);
    g_autoptr(GOutputStream) rows = g_converter_output_stream_new(memory, G_CONVERTER(zlib));
    for (gsize y = 0; y < height; y++) {
        g_output_stream_write_all(rows, "", 1, NULL, NULL, NULL); // filter type 0: none
        g_output_stream_write_all(rows, pixels + y * width, width * sizeof(Pixel), NULL, NULL,
                                  NULL);
    }
    g_output_stream_close(rows, NULL, NULL);
    return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(memory));
}

GBytes *png_encode(const Pixel *pixels, guint width, guint height) {
    static const guint8 signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    guint32 header[4] = {GUINT32_TO_BE(width), GUINT32_TO_BE(height), GUINT32_TO_BE(EIGHT_BIT_RGB)};
    g_autoptr(GBytes) rows = compress_rows(pixels, width, height);
    GByteArray *png = g_byte_array_append(g_byte_array_new(), signature, sizeof signature);
    add_chunk(png, "IHDR", header, HEADER_BYTES);
    add_chunk(png, "IDAT", g_bytes_get_data(rows, NULL), g_bytes_get_size(rows));
    add_chunk(png, "IEND", "", 0);
    return g_byte_array_free_to_bytes(png);
}
