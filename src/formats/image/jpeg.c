#include "base/bytes.h"
#include "base/pixels.h"
#include "formats/image/inspect.h"
#include "formats/image/orientation.h"

enum {
    BASELINE = 0xC0,
    PROGRESSIVE = 0xC2,
    HUFFMAN_TABLES = 0xC4,
    LAST_FRAME_TYPE = 0xCF,
    FIRST_RESTART = 0xD0,
    LAST_RESTART = 0xD7,
    END_OF_IMAGE = 0xD9,
    SCAN = 0xDA,
    QUANTIZATION_TABLES = 0xDB,
    RESTART_INTERVAL = 0xDD,
    METADATA = 0xE1, /* EXIF, or else XMP */
    MOST_SCANS = 100 /* each may cost a pass over all pixels for a few bytes. Encoders write about ten */
};

typedef struct jpeg_component {
    uint32_t id, across, down, table;
    bool scanned;
} jpeg_component;

typedef struct jpeg_facts {
    uint32_t width, height, most_across, most_down;
    bool progressive;
    jpeg_component components[4];
    size_t component_count;
    uint32_t huffman_tables, quantization_tables; /* a bit for each that is defined; AC tables from bit 16 */
    uint32_t restart_interval, scans;
} jpeg_facts;

typedef struct jpeg_segment {
    const uint8_t *data;
    size_t length;
} jpeg_segment;

static uint32_t divide_up(uint32_t value, uint32_t by) {
    return (value + by - 1) / by;
}

static bool read_huffman_tables(const s2d_inspection *file, jpeg_segment segment, jpeg_facts *jpeg) {
    enum { HEADER = 17 };
    for (size_t at = 0; at < segment.length;) {
        size_t codes = 0;
        for (size_t i = 1; i < HEADER && at + i < segment.length; i++) {
            codes += segment.data[at + i];
        }
        if (codes > 256 || at + HEADER + codes > segment.length || (segment.data[at] & ~0x13)) {
            return s2d_image_damaged(file, "a Huffman table has too many codes or a wrong number");
        }
        jpeg->huffman_tables |= 1U << segment.data[at];
        at += HEADER + codes;
    }
    return true;
}

static bool read_frame(const s2d_inspection *file, uint8_t marker, jpeg_segment segment, jpeg_facts *jpeg) {
    const uint8_t *data = segment.data;
    if (marker > PROGRESSIVE) {
        return s2d_image_unsupported(file, "lossless, hierarchical or arithmetic coding");
    }
    if (jpeg->component_count || segment.length < 9 || data[5] > 4 || segment.length != 6 + 3 * (size_t)data[5]) {
        return s2d_image_damaged(file, "its frame header is repeated or has a wrong length");
    }
    if (data[0] != 8) {
        return s2d_image_unsupported(file, "other than 8 bits to a sample");
    }
    jpeg->progressive = marker == PROGRESSIVE;
    jpeg->height = s2d_big16(data + 1);
    jpeg->width = s2d_big16(data + 3);
    for (const uint8_t *entry = data + 6; entry < data + segment.length; entry += 3) {
        const jpeg_component component = {entry[0], entry[1] >> 4U, entry[1] & 15U, entry[2], false};
        if (component.across - 1 > 3 || component.down - 1 > 3 || component.table > 3) {
            return s2d_image_damaged(file, "a component has a wrong sampling factor or table");
        }
        jpeg->most_across = component.across > jpeg->most_across ? component.across : jpeg->most_across;
        jpeg->most_down = component.down > jpeg->most_down ? component.down : jpeg->most_down;
        jpeg->components[jpeg->component_count++] = component;
    }
    return s2d_check_image_size(file->where, jpeg->width, jpeg->height);
}

static uint32_t count_blocks(const jpeg_facts *jpeg, const jpeg_component *component) {
    return divide_up(jpeg->width * component->across, jpeg->most_across * 8) *
           divide_up(jpeg->height * component->down, jpeg->most_down * 8);
}

/* Moves to the marker after a scan's data, and counts the restart markers on the way. */
static bool skip_scan_data(const s2d_inspection *file, size_t *at, uint32_t *restarts) {
    for (; *at + 1 < file->size; ++*at) {
        const uint8_t next = file->bytes[*at + 1];
        if (file->bytes[*at] == 0xFF && next != 0 && next != 0xFF) {
            if (next < FIRST_RESTART || next > LAST_RESTART) {
                return true;
            }
            ++*restarts;
        }
    }
    return s2d_image_cut_off(file);
}

/* The component that an entry of a scan's header names, if it and the tables that it needs are defined. */
static jpeg_component *find_component(jpeg_facts *jpeg, const uint8_t *entry, bool needs_dc, bool needs_ac) {
    const uint32_t needed = (uint32_t)needs_dc << (entry[1] >> 4) | (uint32_t)needs_ac << (16 + (entry[1] & 15));
    for (size_t i = 0; i < jpeg->component_count && !(needed & ~jpeg->huffman_tables); i++) {
        jpeg_component *component = &jpeg->components[i];
        if (component->id == entry[0]) {
            return jpeg->quantization_tables >> component->table & 1 ? component : NULL;
        }
    }
    return NULL;
}

static bool read_scan(const s2d_inspection *file, jpeg_segment segment, size_t *at, jpeg_facts *jpeg) {
    const size_t count = segment.length ? segment.data[0] : 0;
    if (count == 0 || count > jpeg->component_count || segment.length != 4 + 2 * count) {
        return s2d_image_damaged(file, "a scan does not fit the frame header");
    }
    if (++jpeg->scans > MOST_SCANS) {
        return s2d_image_unsupported(file, "more than 100 scans");
    }
    const uint8_t *band = segment.data + 1 + 2 * count;
    const bool has_dc = band[0] == 0;
    const bool first_dc = has_dc && band[2] >> 4 == 0;
    uint32_t blocks = 0;
    for (size_t i = 0; i < count; i++) {
        jpeg_component *component =
            find_component(jpeg, segment.data + 1 + 2 * i, first_dc, !jpeg->progressive || !has_dc);
        if (!component) {
            return s2d_image_damaged(file, "a scan uses a component or a table that is not defined");
        }
        component->scanned = component->scanned || first_dc;
        blocks += count_blocks(jpeg, component);
    }
    const size_t start = *at;
    uint32_t restarts = 0;
    if (!skip_scan_data(file, at, &restarts)) {
        return false;
    }
    const uint32_t units =
        count == 1 ? blocks
                   : divide_up(jpeg->width, jpeg->most_across * 8) * divide_up(jpeg->height, jpeg->most_down * 8);
    const bool lacks_restarts = jpeg->restart_interval && restarts + 1 < divide_up(units, jpeg->restart_interval);
    const uint64_t fewest_bits = (uint64_t)blocks * ((uint64_t)has_dc + !jpeg->progressive);
    return (!lacks_restarts && (uint64_t)(*at - start) * 8 >= fewest_bits) ||
           s2d_image_too_short_for(file, jpeg->width, jpeg->height);
}

static bool read_segment(s2d_inspection *file, uint8_t marker, size_t *at, jpeg_facts *jpeg) {
    if (!s2d_image_has_bytes(file, *at, 2) || !s2d_image_has_bytes(file, *at, s2d_big16(file->bytes + *at))) {
        return s2d_image_cut_off(file);
    }
    if (s2d_big16(file->bytes + *at) < 2) {
        return s2d_image_damaged(file, "a segment has a wrong length");
    }
    const jpeg_segment segment = {file->bytes + *at + 2, s2d_big16(file->bytes + *at) - 2};
    *at += 2 + segment.length;
    if (marker == HUFFMAN_TABLES) {
        return read_huffman_tables(file, segment, jpeg);
    }
    if (marker >= BASELINE && marker <= LAST_FRAME_TYPE) {
        return read_frame(file, marker, segment, jpeg);
    }
    if (marker == METADATA && file->exif_orientation == 0) {
        file->exif_orientation = s2d_exif_orientation(segment.data, segment.length);
    }
    if (marker == RESTART_INTERVAL && segment.length == 2) {
        jpeg->restart_interval = s2d_big16(segment.data);
    }
    for (size_t i = 0; marker == QUANTIZATION_TABLES && i < segment.length; i += segment.data[i] >> 4 ? 129 : 65) {
        jpeg->quantization_tables |= 1U << (segment.data[i] & 15);
    }
    return marker != SCAN || read_scan(file, segment, at, jpeg);
}

bool s2d_inspect_jpeg(s2d_inspection *file) {
    jpeg_facts jpeg = {0};
    for (size_t at = 2;;) {
        while (at + 1 < file->size && (file->bytes[at] != 0xFF || file->bytes[at + 1] == 0xFF)) {
            at++;
        }
        if (at + 1 >= file->size) {
            return s2d_image_cut_off(file);
        }
        const uint8_t marker = file->bytes[at + 1];
        at += 2;
        if (marker == END_OF_IMAGE) {
            break;
        }
        if (!read_segment(file, marker, &at, &jpeg)) {
            return false;
        }
    }
    bool complete = jpeg.component_count > 0;
    for (size_t i = 0; i < jpeg.component_count; i++) {
        complete = complete && jpeg.components[i].scanned;
    }
    return complete || s2d_image_damaged(file, "it ends before all of its components were given");
}
