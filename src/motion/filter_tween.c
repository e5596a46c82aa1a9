/* Actions that change a filter's number. What they change is packed into their user pointer, so that they own nothing,
 * and a later one on the same number takes over. */
#include "camera/camera.h"

#include <float.h>

enum { NUMBERS = S2D_FILTER_OFFSET_Y + 1, CHOICES = NUMBERS * S2D_MAX_FILTERS };

static void change(s2d_filter_desc *filter, s2d_filter_number number, float value) {
    float *const fields[NUMBERS] = {&filter->amount, &filter->radius, &filter->threshold, &filter->offset.x,
                                    &filter->offset.y};
    const float most[NUMBERS] = {s2d_most_of_filter(filter->type), FLT_MAX, 1, FLT_MAX, FLT_MAX};
    *fields[number] = s2d_clamp(value, number < S2D_FILTER_OFFSET_X ? 0 : -FLT_MAX, most[number]);
}

static void set_on_node(void *user, s2d_node node, float value) {
    const size_t index = (uintptr_t)user / NUMBERS;
    s2d_filter_desc filters[S2D_MAX_FILTERS];
    const size_t count = s2d_node_list_filters(node, filters, S2D_MAX_FILTERS);
    if (index < count) {
        change(&filters[index], (s2d_filter_number)((uintptr_t)user % NUMBERS), value);
        s2d_node_set_filters(node, filters, count);
    }
}

static void set_on_camera(void *user, s2d_node node, float value) {
    const size_t index = (uintptr_t)user % CHOICES / NUMBERS;
    const s2d_cameras *cameras = node.scene->cameras;
    for (size_t i = 0; i < cameras->all.count; i++) {
        s2d_camera *camera = cameras->all.items[i];
        if (camera->serial == (uintptr_t)user / CHOICES && index < camera->filters.filters.count) {
            change(&camera->filters.filters.items[index], (s2d_filter_number)((uintptr_t)user % NUMBERS), value);
            node.scene->groups_revision++;
        }
    }
}

/* With no setter, it is refused when it is run. */
static s2d_action aim(s2d_action tween, uint64_t camera, size_t index, s2d_filter_number number) {
    const uintptr_t packed = (uintptr_t)(camera * CHOICES + index * NUMBERS + (unsigned)number);
    tween.user = (void *)packed; /* NOLINT(performance-no-int-to-ptr): it is never followed */
    tween.setter = index < S2D_MAX_FILTERS && (unsigned)number < NUMBERS ? tween.setter : NULL;
    return tween;
}

s2d_action s2d_tween_filter(size_t index, s2d_filter_number number, float from, float to, float seconds,
                            s2d_ease ease) {
    return aim(s2d_tween_with(set_on_node, NULL, from, to, seconds, ease), 0, index, number);
}

s2d_action s2d_tween_camera_filter(s2d_camera *camera, size_t index, s2d_filter_number number, float from, float to,
                                   float seconds, s2d_ease ease) {
    return aim(s2d_tween_with(camera ? set_on_camera : NULL, NULL, from, to, seconds, ease),
               camera ? camera->serial : 0, index, number);
}
