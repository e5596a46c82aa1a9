#include "scene/setter_entry.h"

bool s2d_setter_failed(const s2d_scene *scene, const char *name) {
    s2d_report_call((s2d_public_call){.name = name, .store = scene ? scene->assets : NULL});
    return false;
}
