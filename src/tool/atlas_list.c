/* An atlas as a table. Geometry is in pixels, with y down, as packers give it. */
#include "atlas_type.h"

#include <stdio.h>
#include <string.h>

#define FRAME_COLUMNS "\tpivot_x\tpivot_y\tborder_left\tborder_right\tborder_top\tborder_bottom"

static void print_pivot_and_borders(const s2d_frame_desc *desc) {
    const s2d_borders edges = desc->borders;
    print_numbers((float[]){desc->pivot.x, desc->pivot.y, edges.left, edges.right, edges.top, edges.bottom}, 6);
}

static void print_frame(const char *name, const s2d_atlas_entry *entry, const char *alias_of) {
    static const char *const turns[] = {"none", "cw", "half", "ccw"};
    const s2d_frame_desc desc = s2d_frame_get_desc(entry->frame);
    const s2d_vec2 source = desc.source_size;
    const char *page = s2d_texture_get_path(entry->page);
    print_cell(name);
    putchar('\t');
    print_cell(strrchr(page, '/') ? strrchr(page, '/') + 1 : page);
    print_numbers((float[]){entry->rect.x, entry->rect.y, desc.rect.w, desc.rect.h}, 4);
    printf("\t%s", turns[desc.turn]);
    print_numbers((float[]){(source.x - desc.rect.w) / 2 + desc.offset.x, (source.y - desc.rect.h) / 2 - desc.offset.y,
                            source.x, source.y},
                  4);
    print_pivot_and_borders(&desc);
    print_numbers((float[]){desc.scale, entry->duration}, 2);
    putchar('\t');
    print_cell(alias_of);
    putchar('\n');
}

static void list_frames(const s2d_atlas *atlas) {
    puts("name\tpage\tx\ty\tw\th\trotation\ttrim_left\ttrim_top\tsource_w\tsource_h" FRAME_COLUMNS
         "\tscale\tduration\talias_of");
    for (size_t i = 0; i < s2d_atlas_count_frames(atlas); i++) {
        const s2d_atlas_entry entry = s2d_atlas_get_entry(atlas, i);
        print_frame(entry.name, &entry, "");
        for (size_t k = 0; k < entry.alias_count; k++) {
            print_frame(entry.aliases[k], &entry, entry.name);
        }
    }
}

static void list_tags(const s2d_atlas *atlas) {
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    puts("name\tdirection\trepeat\tframes");
    for (size_t i = 0; i < s2d_atlas_count_tags(atlas); i++) {
        const s2d_atlas_tag tag = s2d_atlas_get_tag(atlas, i);
        print_cell(tag.name);
        printf("\t%s\t%d", directions[tag.direction - S2D_PLAY_FORWARD], tag.passes == S2D_FOREVER ? 0 : tag.passes);
        for (size_t k = 0; k < tag.frame_count; k++) {
            printf("%c%zu", k ? ' ' : '\t', tag.frames[k]);
        }
        putchar('\n');
    }
}

static void list_slices(const s2d_atlas *atlas) {
    puts("name\tfirst_frame\tx\ty\tw\th" FRAME_COLUMNS);
    for (size_t i = 0; i < s2d_atlas_count_slices(atlas); i++) {
        const s2d_atlas_slice slice = s2d_atlas_get_slice(atlas, i);
        const s2d_frame_desc desc = s2d_frame_get_desc(slice.frame);
        print_cell(slice.name);
        print_numbers(
            (float[]){(float)slice.first_frame, slice.bounds.x, slice.bounds.y, slice.bounds.w, slice.bounds.h}, 5);
        print_pivot_and_borders(&desc);
        putchar('\n');
    }
}

tool_status list_atlas(const tool_job *job, const s2d_atlas *atlas) {
    const bool tags = option_text(job->arguments, "--tags") != NULL;
    const bool slices = option_text(job->arguments, "--slices") != NULL;
    if (tags && slices) {
        return fail_usage("give --tags or --slices, not both");
    }
    (tags ? list_tags : slices ? list_slices : list_frames)(atlas);
    return TOOL_OK;
}
