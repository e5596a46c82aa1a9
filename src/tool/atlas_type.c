/* Atlases. */
#include "atlas_type.h"

static const tool_option options[] = {
    {"--frame", "NAME", COMMAND_VIEW | COMMAND_RENDER, "one frame, slice or tag, instead of a sheet of all frames"},
    {"--tags", NULL, COMMAND_LIST, "list its animation tags instead of its frames"},
    {"--slices", NULL, COMMAND_LIST, "list its slices instead of its frames"},
    {0},
};

static bool recognize(const file_sample *sample) {
    return sample_has_json_key(sample, "frames") || sample_has_json_key(sample, "textures") ||
           sample_has_json_key(sample, "ATLAS") || sample_has_xml_root(sample, "TextureAtlas") ||
           sample_has_plist_key(sample, "frames") || sample_has_line(sample, "bounds:") ||
           sample_has_line(sample, "xy:");
}

static tool_status show(const tool_job *job, tool_picture *picture) {
    const s2d_atlas_desc desc = {.texture.filter = S2D_FILTER_NEAREST, .scale = 1};
    s2d_atlas *atlas = s2d_atlas_load(s2d_scene_assets(job->scene), job->path, &desc);
    const tool_status status = atlas ? show_atlas(job, atlas, picture) : check_call(false);
    s2d_atlas_release(atlas);
    return status;
}

static tool_status list(const tool_job *job) {
    s2d_atlas *atlas = s2d_atlas_load(s2d_scene_assets(job->scene), job->path, NULL);
    const tool_status status = atlas ? list_atlas(job, atlas) : check_call(false);
    s2d_atlas_release(atlas);
    return status;
}

const file_type atlas_type = {
    .name = "an atlas",
    .extensions = ".json .plist .xml .atlas",
    .options = options,
    .recognize = recognize,
    .show = show,
    .list = list,
};
