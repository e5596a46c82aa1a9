#include "formats/decompress.h"

#include "base/error.h"
#include "base/memory.h"

#define ZLIB_CONST
#include <limits.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

typedef struct output {
    s2d_allocator allocator;
    const char *where;
    uint8_t *bytes;
    size_t size, capacity, limit;
} output;

/* The buffer grows with what really comes out, so a large limit costs nothing. Its last byte shows an overrun. */
static bool grow(output *out, size_t input_size) {
    if (out->capacity > out->limit) {
        return s2d_fail(out->where, "the compressed data holds more than the %zu bytes allowed", out->limit);
    }
    const size_t known = out->capacity ? out->capacity : input_size + 1024;
    const size_t capacity = known > out->limit / 4 ? out->limit + 1 : known * 4;
    uint8_t *bytes = s2d_reallocate(&out->allocator, out->bytes, capacity, 1);
    if (!bytes) {
        return s2d_fail_within(out->where);
    }
    out->bytes = bytes;
    out->capacity = capacity;
    return true;
}

static void *allocate_for_zlib(void *allocator, uInt count, uInt size) {
    return s2d_reallocate(allocator, NULL, count, size);
}

static void free_for_zlib(void *allocator, void *block) {
    s2d_free(allocator, block);
}

static bool inflate_all(output *out, const uint8_t *bytes, size_t size) {
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream stream = {.next_in = bytes,
                       .avail_in = (uInt)size,
                       .zalloc = allocate_for_zlib,
                       .zfree = free_for_zlib,
                       .opaque = &out->allocator};
    int status = inflateInit2(&stream, ZLIB_OR_GZIP);
    while (status == Z_OK && (out->size < out->capacity || grow(out, size))) {
        const size_t room = out->capacity - out->size;
        stream.next_out = out->bytes + out->size;
        stream.avail_out = room < UINT_MAX ? (uInt)room : UINT_MAX;
        status = inflate(&stream, Z_NO_FLUSH);
        out->size = (size_t)(stream.next_out - out->bytes);
    }
    if (status == Z_BUF_ERROR) {
        s2d_fail(out->where, "the compressed data is cut short");
    } else if (status == Z_MEM_ERROR) {
        s2d_fail_within(out->where);
    } else if (status != Z_OK && status != Z_STREAM_END) {
        s2d_fail(out->where, "the compressed data cannot be read (%s)", stream.msg ? stream.msg : zError(status));
    }
    inflateEnd(&stream);
    return status == Z_STREAM_END;
}

/* zstd's allocator hooks are outside its stable interface. In one go it needs only a small context, and no window. */
static bool unpack_zstd(output *out, const uint8_t *bytes, size_t size) {
    while (grow(out, size)) {
        const size_t result = ZSTD_decompress(out->bytes, out->capacity, bytes, size);
        if (!ZSTD_isError(result)) {
            out->size = result;
            return true;
        }
        if (ZSTD_getErrorCode(result) != ZSTD_error_dstSize_tooSmall) {
            return s2d_fail(out->where, "the compressed data cannot be read (%s)", ZSTD_getErrorName(result));
        }
    }
    return false;
}

uint8_t *s2d_decompress(const s2d_allocator *allocator, const char *where, const uint8_t *bytes, size_t size,
                        size_t limit, size_t *result_size) {
    if (!s2d_is_compressed(bytes, size) || size > INT_MAX) {
        s2d_fail(where, "the data is not zlib, gzip or Zstandard");
        return NULL;
    }
    output out = {.allocator = *allocator, .where = where, .limit = limit < PTRDIFF_MAX ? limit : PTRDIFF_MAX};
    const bool is_zstd = bytes[0] == 0x28 && bytes[1] == 0xB5;
    const bool unpacked = is_zstd ? unpack_zstd(&out, bytes, size) : inflate_all(&out, bytes, size);
    if (!unpacked || (out.size > out.limit && !grow(&out, size))) {
        s2d_free(allocator, out.bytes);
        return NULL;
    }
    *result_size = out.size;
    return out.bytes;
}
