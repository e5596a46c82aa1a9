#include "formats/signature.h"

#include "base/compiler.h"

#include <string.h>

/* In a signature, `?` is any byte and `_` is a zero. The first that fits counts. */
static const struct file_type {
    const char *signature, *description;
    s2d_image_format format;
} types[] = {
    {"????\xE0\xA5", "an Aseprite document", S2D_IMAGE_ASEPRITE}, /* first, as its size may spell another's */
    {"\x89PNG\r\n\x1A\n", "a PNG image", S2D_IMAGE_PNG},
    {"\x89PNG", "a PNG with a damaged signature (as when it is copied as text)", 0},
    {"\xFF\xD8\xFF", "a JPEG image", S2D_IMAGE_JPEG},
    {"GIF8", "a GIF image", S2D_IMAGE_GIF},
    {"BMF\3???__", "a BMFont", 0},
    {"BM", "a BMP image", S2D_IMAGE_BMP},
    {"II*_", "a TIFF image", S2D_IMAGE_TIFF},
    {"II+_", "a TIFF image", S2D_IMAGE_TIFF},
    {"MM_*", "a TIFF image", S2D_IMAGE_TIFF},
    {"MM_+", "a TIFF image", S2D_IMAGE_TIFF},
    {"RIFF????WEBP", "a WebP image", S2D_IMAGE_WEBP},
    {"RIFF", "a WAV sound or another RIFF file", 0},
    {"????ftypavi", "an AVIF image", 0},
    {"????ftyp", "a HEIC image or an MP4 video", 0},
    {"\xFF\x0A", "a JPEG XL image", 0},
    {"___\x0CJXL ", "a JPEG XL image", 0},
    {"qoif", "a QOI image", 0},
    {"v/1\1", "an OpenEXR image", 0},
    {"__\1_?_", "a Windows icon", 0},
    {"8BPS", "a Photoshop document", 0},
    {"gimp xcf", "a GIMP document", 0},

    {"DDS ", "a DDS texture", 0},
    {"\xABKTX", "a KTX texture", 0},
    {"PKM ", "an ETC texture", 0},
    {"\x13\xAB\xA1\x5C", "an ASTC texture", 0},
    {"PVR", "a PVR texture", 0},
    {"CCZ", "a compressed PVR texture", 0},
    {"_\1___", "a TrueType font", 0},
    {"OTTO", "an OpenType font", 0},
    {"ttcf", "a collection of fonts", 0},
    {"wOF", "a WOFF font", 0},
    {"info face", "a BMFont", 0},
    {"bplist", "a property list", 0},
    {"%PDF", "a PDF document", 0},
    {"PK\3\4", "a ZIP archive", 0},
    {"\x1F\x8B", "a gzip archive", 0},
    {"OggS", "an Ogg sound", 0},
    {"version https://git-lfs", "a Git LFS pointer (run git lfs pull)", 0},
};

static const struct file_type *find_type(const uint8_t *bytes, size_t size) {
    for (const struct file_type *type = types; type < types + S2D_COUNT_OF(types); type++) {
        const uint8_t *wanted = (const uint8_t *)type->signature;
        for (size_t i = 0; i < size && *wanted && (*wanted == '?' || bytes[i] == (*wanted == '_' ? 0 : *wanted)); i++) {
            wanted++;
        }
        if (!*wanted) {
            return type;
        }
    }
    return NULL;
}

s2d_image_format s2d_image_format_of(const uint8_t *bytes, size_t size, const char **name) {
    static const char *const names[] = {"", "PNG", "JPEG", "GIF", "BMP", "TIFF", "WebP", "Aseprite"};
    const struct file_type *type = find_type(bytes, size);
    const s2d_image_format format = type ? type->format : S2D_IMAGE_UNKNOWN;
    *name = names[format];
    return format;
}

static const char *describe_text(const uint8_t *bytes, size_t size) {
    static const char *const tags[][2] = {{"<map ", "a Tiled map"},      {"<tileset ", "a Tiled tileset"},
                                          {"<svg", "an SVG drawing"},    {"<TextureAtlas", "an atlas"},
                                          {"<plist", "a property list"}, {"<html", "a web page"}};
    char start[1024] = "";
    memcpy(start, bytes, size < sizeof start ? size : sizeof start - 1);
    for (size_t i = 0; i < size && i < sizeof start - 1; i++) {
        if (bytes[i] < '\t' || (bytes[i] > '\r' && bytes[i] < ' ')) {
            return NULL;
        }
    }
    const char first = start[strspn(start, " \t\r\n\xEF\xBB\xBF")];
    for (size_t i = 0; first == '<' && i < S2D_COUNT_OF(tags); i++) {
        if (strstr(start, tags[i][0])) {
            return tags[i][1];
        }
    }
    return first == '<' ? "XML" : first == '{' || first == '[' ? "JSON" : "text";
}

const char *s2d_describe_binary_file(const uint8_t *bytes, size_t size) {
    const struct file_type *type = size > 0 && !describe_text(bytes, size) ? find_type(bytes, size) : NULL;
    return type ? type->description : NULL;
}

const char *s2d_describe_file(const uint8_t *bytes, size_t size) {
    const struct file_type *type = find_type(bytes, size);
    return type ? type->description : size > 0 ? describe_text(bytes, size) : NULL;
}
