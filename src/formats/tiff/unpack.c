/* TIFF's own two ways of packing a strip. */
#include "formats/tiff/tiff.h"

#include <string.h>

bool s2d_unpack_bits(const uint8_t *bytes, size_t size, uint8_t *out, size_t out_size) {
    size_t written = 0;
    for (size_t at = 0; at < size && written < out_size;) {
        const size_t header = bytes[at++];
        const bool literal = header < 128;
        const size_t count = literal ? header + 1 : 257 - header;
        const size_t taken = literal ? count : 1;
        if (header == 128) {
            continue;
        }
        if (count > out_size - written || taken > size - at) {
            return false;
        }
        if (literal) {
            memcpy(out + written, bytes + at, count);
        } else {
            memset(out + written, bytes[at], count);
        }
        at += taken;
        written += count;
    }
    return written == out_size;
}

enum { CLEAR = 256, END = 257, FIRST_STRING = 258, CODES = 4096 };

bool s2d_unpack_lzw(const uint8_t *bytes, size_t size, uint8_t *out, size_t out_size) {
    /* A new string is the last one written and the byte after it. So it lies in the output, from its start up to and
     * including the next one's. */
    uint32_t starts[CODES + 1];
    uint32_t next = FIRST_STRING; /* the string that the coming code starts */
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    size_t written = 0;
    for (size_t at = 0; written < out_size;) {
        const uint32_t width = 9U + (next >= 512) + (next >= 1024) + (next >= 2048);
        for (; bit_count < width && at < size; bit_count += 8) {
            bits = bits << 8 | bytes[at++];
        }
        if (bit_count < width) {
            return false;
        }
        bit_count -= width;
        const uint32_t code = bits >> bit_count & ((1U << width) - 1);
        if (code == END || code >= next) {
            return false;
        }
        if (code == CLEAR) {
            next = FIRST_STRING;
            continue;
        }
        if (next <= CODES) {
            starts[next++] = (uint32_t)written;
        }
        if (code < CLEAR) {
            out[written++] = (uint8_t)code;
            continue;
        }
        for (size_t from = starts[code]; from <= starts[code + 1] && written < out_size; from++) {
            out[written++] = out[from];
        }
    }
    return true;
}
