/* Atlases. */
#include "atlas_type.h"

#include <stdlib.h>

static const tool_option options[] = {
    {"--frame", "NAME", COMMAND_VIEW | COMMAND_RENDER, "one frame, slice or tag, instead of a sheet of all frames"},
    {"--tags", NULL, COMMAND_LIST, "list its animation tags instead of its frames"},
    {"--slices", NULL, COMMAND_LIST, "list its slices instead of its frames"},
    SHOW_LAYER_OPTION,
    HIDE_LAYER_OPTION,
    {0},
};

static bool recognize(const file_sample *sample) {
    return sample_is_aseprite(sample) || sample_has_json_key(sample, "frames") ||
           sample_has_json_key(sample, "textures") || sample_has_json_key(sample, "ATLAS") ||
           sample_has_json_key(sample, "SubTexture") || sample_has_xml_root(sample, "TextureAtlas") ||
           sample_has_plist_key(sample, "frames") || sample_has_line(sample, "bounds:") ||
           sample_has_line(sample, "xy:");
}

/* `picture` is NULL for a list. */
static tool_status load_and_use(const tool_job *job, tool_picture *picture) {
    const option_values shown = option_list(job->arguments, "--show-layer");
    const option_values hidden = option_list(job->arguments, "--hide-layer");
    const s2d_atlas_desc desc = {
        {.filter = S2D_FILTER_NEAREST}, picture ? 1.0F : 0.0F, shown.items, shown.count, hidden.items, hidden.count};
    const bool listed = shown.items && hidden.items;
    s2d_atlas *atlas = listed ? s2d_atlas_load(s2d_scene_assets(job->scene), job->path, &desc) : NULL;
    const tool_status status = !listed   ? fail_file("out of memory")
                               : !atlas  ? check_call(false)
                               : picture ? show_atlas(job, atlas, picture)
                                         : list_atlas(job, atlas);
    s2d_atlas_release(atlas);
    free(shown.items);
    free(hidden.items);
    return status;
}

static tool_status list(const tool_job *job) {
    return load_and_use(job, NULL);
}

const file_type atlas_type = {
    .name = "an atlas",
    .extensions = ".aseprite .ase .json .plist .xml .atlas",
    .options = options,
    .recognize = recognize,
    .show = load_and_use,
    .list = list,
};
