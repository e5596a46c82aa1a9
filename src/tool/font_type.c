/* Fonts, shown by a label. */
#include "file_type.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { ANY_COMMAND = COMMAND_VIEW | COMMAND_RENDER | COMMAND_LIST };

static const tool_option options[] = {
    {"--text", "TEXT", ANY_COMMAND, "what to set in it; render and list need this"},
    {"--size", "PX", ANY_COMMAND, "of the em; by default a bitmap font's own, and 24 for others"},
    {"--width", "PX", ANY_COMMAND, "wrap longer lines"},
    {"--direction", "ltr|rtl", ANY_COMMAND, "of paragraphs; by default that of the first strong letter"},
    {"--language", "TAG", ANY_COMMAND, "such as ja or sr, for local forms and line breaks"},
    {"--face", "N", ANY_COMMAND, "which font of a collection, from 0"},
    {"--variations", "AXES", ANY_COMMAND, "of a variable font, such as wght=700,wdth=80"},
    {"--atlas", "FILE", ANY_COMMAND, "that has a bitmap font's pages among its frames"},
    {"--fallback", "FONT", ANY_COMMAND, "for the characters that it lacks; may be repeated"},
    {0},
};

static bool recognize(const file_sample *sample) {
    const bool is_truetype = sample->size >= 4 && memcmp(sample->bytes, "\0\1\0\0", 4) == 0 &&
                             !path_has_extension(sample->path, ".tga"); /* which has no signature */
    return is_truetype || sample_starts_with(sample, "OTTO") || sample_starts_with(sample, "ttcf") ||
           sample_starts_with(sample, "wOF") || sample_starts_with(sample, "BMF\x03") ||
           sample_has_xml_root(sample, "font") ||
           (sample_has_line(sample, "common") && strstr(sample->text, "lineHeight"));
}

static tool_status read_style(const tool_arguments *arguments, s2d_text_style *style) {
    const char *direction = option_text(arguments, "--direction");
    if (direction && strcmp(direction, "ltr") != 0 && strcmp(direction, "rtl") != 0) {
        return fail_usage("--direction takes ltr or rtl, not \"%s\"", direction);
    }
    if (direction) {
        style->direction = direction[0] == 'r' ? S2D_TEXT_DIRECTION_RTL : S2D_TEXT_DIRECTION_LTR;
    }
    style->language = option_text(arguments, "--language");
    const tool_status status = option_number(arguments, "--size", 1, 4096, &style->size);
    return status == TOOL_OK ? option_number(arguments, "--width", 1, 1e6F, &style->width) : status;
}

static s2d_font *load_filtered(const tool_job *job, int face, s2d_filter filter) {
    s2d_assets *assets = s2d_scene_assets(job->scene);
    const char *atlas_path = option_text(job->arguments, "--atlas");
    s2d_atlas *atlas =
        atlas_path ? s2d_atlas_load(assets, atlas_path, &(s2d_atlas_desc){.texture.filter = filter}) : NULL;
    const s2d_font_desc desc = {
        .face = face, .filter = filter, .atlas = atlas, .variations = option_text(job->arguments, "--variations")};
    s2d_font *font = atlas || !atlas_path ? s2d_font_load(assets, job->path, &desc) : NULL;
    s2d_atlas_release(atlas);
    return font;
}

/* A bitmap font stays blocky at whole multiples of its own size, and is smoothed at others. */
static s2d_font *load_font(const tool_job *job, int face, float size) {
    s2d_font *font = load_filtered(job, face, S2D_FILTER_DEFAULT);
    if (!font || fmodf(size, s2d_font_get_metrics(font, 0).size) == 0) {
        return font;
    }
    s2d_font_release(font);
    return load_filtered(job, face, S2D_FILTER_LINEAR);
}

static s2d_font *load_chain(const tool_job *job, int face, float size) {
    s2d_assets *assets = s2d_scene_assets(job->scene);
    s2d_font *font = load_font(job, face, size);
    for (size_t i = 0; font && i < job->arguments->option_count; i++) {
        if (strcmp(job->arguments->options[i].name, "--fallback") == 0) {
            s2d_font *const pair[] = {font, s2d_font_load(assets, job->arguments->options[i].value, NULL)};
            font = s2d_font_create_chain(pair, 2);
            s2d_font_release(pair[0]);
            s2d_font_release(pair[1]);
        }
    }
    return font;
}

static tool_status create_label(const tool_job *job, s2d_node *label) {
    static const char sample_text[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ\nabcdefghijklmnopqrstuvwxyz\n0123456789 .,:;!?()";
    s2d_text_style style = {0};
    int face = 0;
    tool_status status = read_style(job->arguments, &style);
    status = status == TOOL_OK ? option_integer(job->arguments, "--face", 0, UINT16_MAX, &face) : status;
    if (status != TOOL_OK) {
        return status;
    }
    style.font = load_chain(job, face, style.size);
    const char *text = option_text(job->arguments, "--text");
    if (!style.font) {
        if (!option_text(job->arguments, "--atlas") && strstr(s2d_last_error(), "cannot find the image")) {
            (void)fputs("If its pages are frames of an atlas, give that with --atlas FILE.\n", stderr);
        }
        status = check_call(false);
    } else if (!text && job->arguments->command != COMMAND_VIEW) {
        status = fail_usage("%s is a font, so it needs --text", job->path);
    } else {
        *label = s2d_label_create(job->parent, text ? text : sample_text, &style);
        status = check_call(s2d_node_set_anchor(*label, 0, 0));
    }
    s2d_font_release(style.font);
    return status;
}

static tool_status show(const tool_job *job, tool_picture *picture) {
    s2d_node label = {0};
    const tool_status status = create_label(job, &label);
    if (status != TOOL_OK) {
        return status;
    }
    const s2d_text_metrics metrics = s2d_label_get_metrics(label);
    const float left = floorf(fminf(metrics.ink.x, 0));
    const float bottom = floorf(fminf(metrics.ink.y, 0));
    const float right = ceilf(fmaxf(metrics.ink.x + metrics.ink.w, metrics.size.x));
    const float top = ceilf(fmaxf(metrics.ink.y + metrics.ink.h, metrics.size.y));
    picture->canvas = (s2d_rect){left, bottom, right - left, top - bottom};
    return TOOL_OK;
}

static tool_status list(const tool_job *job) {
    s2d_node label = {0};
    const tool_status status = create_label(job, &label);
    if (status != TOOL_OK) {
        return status;
    }
    puts("line\tbyte\tglyph\tx\ty");
    for (size_t i = 0; i < s2d_label_count_glyphs(label); i++) {
        const s2d_glyph glyph = s2d_label_get_glyph(label, i);
        printf("%u\t%zu\t%u", (unsigned)glyph.line, glyph.byte, (unsigned)glyph.id);
        print_number(glyph.pen.x);
        print_number(glyph.pen.y);
        putchar('\n');
    }
    return TOOL_OK;
}

const file_type font_type = {
    .name = "a font",
    .extensions = ".ttf .otf .ttc .fnt",
    .options = options,
    .recognize = recognize,
    .show = show,
    .list = list,
};
