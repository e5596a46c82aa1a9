/* WebP, through libwebp. It has no allocator hook, so its work space is the C library's. */
#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/pixels.h"
#include "formats/image/inspect.h"
#include "formats/image/orientation.h"

#include <webp/decode.h>
#include <webp/demux.h>

/* An animation's first frame may cover only part of the canvas. The demuxer has checked that it lies inside. */
static bool decode_frame(const s2d_inspection *file, const WebPIterator *frame, s2d_image *image) {
    const size_t row = (size_t)image->width * 4;
    const size_t height = (size_t)image->height;
    const bool covers = frame->width == image->width && frame->height == image->height;
    image->pixels =
        covers ? s2d_reallocate(file->allocator, NULL, height, row) : s2d_allocate(file->allocator, height, row);
    if (!image->pixels) {
        return s2d_fail_within(file->where);
    }
    const size_t start = (size_t)frame->y_offset * row + (size_t)frame->x_offset * 4;
    return WebPDecodeRGBAInto(frame->fragment.bytes, frame->fragment.size, image->pixels + start, row * height - start,
                              (int)row) ||
           s2d_image_damaged(file, "its pixels cannot be decoded");
}

static bool read_chunks(s2d_inspection *file, const WebPDemuxer *chunks, s2d_image *image) {
    WebPChunkIterator exif;
    if (WebPDemuxGetChunk(chunks, "EXIF", 1, &exif)) {
        file->exif_orientation = s2d_exif_orientation(exif.chunk.bytes, exif.chunk.size);
        WebPDemuxReleaseChunkIterator(&exif);
    }
    image->width = (int)WebPDemuxGetI(chunks, WEBP_FF_CANVAS_WIDTH);
    image->height = (int)WebPDemuxGetI(chunks, WEBP_FF_CANVAS_HEIGHT);
    WebPIterator frame;
    if (!WebPDemuxGetFrame(chunks, 1, &frame)) {
        return s2d_image_damaged(file, "it has no frame");
    }
    const bool decoded =
        s2d_check_image_size(file->where, image->width, image->height) && decode_frame(file, &frame, image);
    WebPDemuxReleaseIterator(&frame);
    return decoded;
}

bool s2d_decode_webp(s2d_inspection *file, s2d_image *image) {
    if (!s2d_image_has_bytes(file, 8, s2d_little32(file->bytes + 4))) {
        return s2d_image_cut_off(file);
    }
    WebPDemuxer *chunks = WebPDemux(&(WebPData){file->bytes, file->size});
    const bool decoded = chunks ? read_chunks(file, chunks, image) : s2d_image_damaged(file, "a chunk is invalid");
    WebPDemuxDelete(chunks);
    return decoded;
}
