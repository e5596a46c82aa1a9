#include "assets/pack/packer.h"

#include "assets/store.h"
#include "base/path.h"
#include "platform/encoding.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    DEFAULT_SIDE = 2048,
    DEFAULT_PADDING = 2,
    DEFAULT_EXTRUSION = 1,
    LARGEST_PIVOT = 1000,
    EXTENSION_LENGTH = sizeof ".json" - 1
};

bool s2d_pack_report(const s2d_packer *packer, s2d_pack_stage stage, size_t done, size_t total) {
    const s2d_pack_desc *desc = &packer->desc;
    return !desc->on_progress || desc->on_progress(desc->user, stage, done, total) ||
           s2d_fail(desc->output, "the pack was cancelled, and nothing was changed");
}

char *s2d_pack_format(s2d_packer *packer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = s2d_arena_allocate(&packer->arena, size, 1);
    if (!text) {
        s2d_fail_within(packer->desc.output);
        return NULL;
    }
    va_start(arguments, format);
    (void)vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

static const char *page_path(s2d_packer *packer, size_t page, const char *extension) {
    const char *output = packer->desc.output;
    const int stem = (int)strlen(output) - EXTENSION_LENGTH;
    return page == 0 ? s2d_pack_format(packer, "%.*s%s", stem, output, extension)
                     : s2d_pack_format(packer, "%.*s-%zu%s", stem, output, page, extension);
}

const char *s2d_pack_json_path(s2d_packer *packer, size_t page) {
    return page == 0 ? packer->desc.output : page_path(packer, page, ".json");
}

const char *s2d_pack_image_path(s2d_packer *packer, size_t page) {
    return page_path(packer, page, ".png");
}

const char *s2d_pack_file_name(const char *path) {
    const char *slash = path ? strrchr(path, '/') : NULL;
    return slash ? slash + 1 : path;
}

bool s2d_pack_check_name(s2d_packer *packer, const char *name, const char *path) {
    char *copy = s2d_pack_format(packer, "%s", name);
    return copy && (s2d_convert_to_utf8("UTF-8", (const uint8_t *)name, strlen(name), copy, &(size_t){0}) ||
                    s2d_fail(path, "its name is not UTF-8, so JSON cannot hold it: rename the file"));
}

static bool check_range(const char *call, const char *what, int value, int highest) {
    return (value >= 0 && value <= highest) || s2d_fail(call, "%s is %d, not from 0 to %d", what, value, highest);
}

static bool check_margin(const char *call, const char *what, int value) {
    return value == S2D_PACK_NONE || check_range(call, what, value, S2D_MAX_PACK_MARGIN);
}

/* Borders are checked against each picture, once its size is known. */
static bool check_patterns(const s2d_pack_desc *desc, const char *call) {
    if ((desc->pivot_count > 0 && !desc->pivots) || (desc->border_count > 0 && !desc->borders)) {
        return s2d_fail_null(call, "array of pivots or borders");
    }
    for (size_t i = 0; i < desc->pivot_count; i++) {
        const s2d_vec2 pivot = desc->pivots[i].pivot;
        if (!desc->pivots[i].pattern) {
            return s2d_fail_null(call, "pattern");
        }
        if (!(fabsf(pivot.x) <= LARGEST_PIVOT && fabsf(pivot.y) <= LARGEST_PIVOT)) {
            return s2d_fail(call, "the pivot of \"%.200s\" is (%g, %g), not two fractions from -%d to %d",
                            desc->pivots[i].pattern, pivot.x, pivot.y, LARGEST_PIVOT, LARGEST_PIVOT);
        }
    }
    for (size_t i = 0; i < desc->border_count; i++) {
        if (!desc->borders[i].pattern) {
            return s2d_fail_null(call, "pattern");
        }
    }
    return true;
}

static bool check_desc(const s2d_pack_desc *desc, const char *call) {
    if (!desc->inputs || desc->input_count == 0) {
        return s2d_fail(call, "there are no inputs");
    }
    for (size_t i = 0; i < desc->input_count; i++) {
        if (!desc->inputs[i]) {
            return s2d_fail_null(call, "input");
        }
    }
    if (!s2d_path_has_extension(desc->output, "json")) {
        return s2d_fail(call, "the output \"%s\" does not end in .json", desc->output);
    }
    return check_range(call, "max_size", desc->max_size, S2D_MAX_PACK_SIDE) &&
           check_margin(call, "padding", desc->padding) && check_margin(call, "extrude", desc->extrude) &&
           check_patterns(desc, call);
}

static int longest_side(const s2d_pack_desc *desc) {
    int side = desc->max_size ? desc->max_size : DEFAULT_SIDE;
    while (desc->power_of_two && (side & (side - 1))) {
        side &= side - 1;
    }
    return side;
}

static int margin_of(int given, int usual) {
    return given == S2D_PACK_NONE ? 0 : given == 0 ? usual : given;
}

static s2d_pack_stats count_results(const s2d_packer *packer) {
    s2d_pack_stats stats = {.frames = packer->sources.count,
                            .duplicates = packer->sources.count - packer->originals.count,
                            .pages = packer->pages.count};
    for (size_t i = 0; i < packer->originals.count; i++) {
        const s2d_image *picture = &packer->originals.items[i]->picture;
        stats.image_pixels += (uint64_t)picture->width * (uint64_t)picture->height;
    }
    for (size_t i = 0; i < packer->pages.count; i++) {
        stats.page_pixels += (uint64_t)packer->pages.items[i].width * (uint64_t)packer->pages.items[i].height;
    }
    return stats;
}

static void free_packer(s2d_packer *packer) {
    const s2d_allocator *allocator = &packer->hooks.allocator;
    for (size_t i = 0; i < packer->sources.count; i++) {
        s2d_free(allocator, packer->sources.items[i].picture.pixels);
    }
    S2D_FREE_ARRAY(allocator, &packer->old_images);
    S2D_FREE_ARRAY(allocator, &packer->sources);
    S2D_FREE_ARRAY(allocator, &packer->originals);
    S2D_FREE_ARRAY(allocator, &packer->animated);
    S2D_FREE_ARRAY(allocator, &packer->pages);
    s2d_arena_free(&packer->arena);
}

bool s2d_atlas_pack(s2d_assets *assets, const s2d_pack_desc *desc, s2d_pack_stats *stats) {
    if (!S2D_PRESENT(desc, "desc") || !S2D_PRESENT(desc->output, "output") || !check_desc(desc, __func__)) {
        return false;
    }
    s2d_packer packer = {.hooks = s2d_store_hooks(assets), .desc = *desc};
    packer.hooks.files = (s2d_file_reader){0};
    packer.arena.allocator = packer.hooks.allocator;
    packer.desc.max_size = longest_side(desc);
    packer.desc.padding = margin_of(desc->padding, DEFAULT_PADDING);
    packer.desc.extrude = margin_of(desc->extrude, DEFAULT_EXTRUSION);
    char *output = s2d_path_normalize(&packer.hooks.allocator, desc->output);
    if (!output) {
        return s2d_fail_within(desc->output);
    }
    packer.desc.output = output;
    const bool packed =
        s2d_pack_check_name(&packer, s2d_pack_file_name(output), output) && s2d_pack_find_old_output(&packer) &&
        s2d_pack_list_sources(&packer) && s2d_pack_apply_patterns(&packer) && s2d_pack_find_animations(&packer) &&
        s2d_pack_read_sources(&packer) && s2d_pack_place_sources(&packer) && s2d_pack_write_output(&packer);
    if (packed && stats) {
        *stats = count_results(&packer);
    }
    free_packer(&packer);
    s2d_free(&packer.hooks.allocator, output);
    return packed;
}
