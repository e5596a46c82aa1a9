#include "hardening/calls/turn.h"

#include "hardening/calls/checks.h"
#include "support/setting.h"

#include <string.h>

enum { MOST_LINES = 80, DEEPEST = 4 };

typedef struct call_record {
    const char *text;
    size_t successes, failures;
} call_record;

static const struct {
    call_list *list;
    size_t weight, weight_in_callbacks;
} lists[] = {
    {make_assets, 10, 3},   {change_assets, 6, 5},     {ask_assets, 4, 1},     {make_nodes, 22, 10},
    {change_tree, 10, 14},  {place_nodes, 16, 4},      {style_nodes, 14, 5},   {ask_nodes, 7, 4},
    {ask_values, 1, 0},     {change_pictures, 12, 4},  {ask_pictures, 4, 1},   {change_labels, 5, 2},
    {ask_labels, 2, 1},     {change_tiles, 4, 2},      {ask_tiles, 3, 1},      {start_motion, 10, 10},
    {change_motion, 6, 8},  {ask_motion, 2, 1},        {change_cameras, 7, 4}, {ask_cameras, 4, 2},
    {pick_nodes, 4, 2},     {run_frames, 16, 4},       {change_scenes, 2, 2},  {end_things, 1, 4},
    {use_the_window, 2, 0}, {use_images, 1, 0},        {change_looks, 10, 3},  {change_filters, 2, 1},
    {change_lights, 4, 1},  {use_editors, 5, 3},       {use_rich_text, 3, 1},  {build_interface, 10, 4},
    {use_interface, 10, 3}, {use_properties, 12, 4},   {use_skeletons, 8, 3},  {use_scene_files, 4, 2},
    {use_keyframes, 8, 5},  {use_the_inspector, 2, 1},
};
enum { LISTS = sizeof lists / sizeof lists[0] };

static call_record records[LISTS][MOST_LINES];
static size_t line_counts[LISTS];

bool is_tracing(void) {
    return test_setting("SCENE2D_TEST_TRACE", 0) != 0;
}

static bool is_quick(void) {
    return test_setting("SCENE2D_TEST_QUICK", 0) != 0;
}

bool fills_no_pixels(bool extreme) {
    return extreme || is_quick();
}

bool begin_call(turn *t, const char *text) {
    if (t->line++ != t->chosen)
        return false;
    t->records[t->chosen].text = text;
    if (is_tracing())
        print_error("%*s[scene %zu] %s\n", 2 * world.depth, "", world.focus, text);
    t->nested_calls = world.nested_calls;
    /* Not always, because reading it all would tidy up whatever the library has put off. */
    t->watched = world.depth == 1 && one_in(world.sloppy ? 2 : 8) && (!is_quick() || one_in(4));
    t->before = t->watched ? sum_up_world() : 0;
    world.got_stale_node = world.got_file = false;
    world.named_store = world.implied_store = NULL;
    if (world.sloppy && one_in(4))
        world.heap.fail_at = world.heap.requests + 1 + below(flag() ? 3 : 40);
    s2d_clear_error();
    return true;
}

void end_call(turn *t, call_type type, bool result) {
    call_record *record = &t->records[t->chosen];
    const char *error = s2d_last_error();
    const bool alone = world.nested_calls == t->nested_calls; /* or the error and the change may be a callback's */
    const bool failed = type == CALL_WITH_RESULT ? !result : alone && error[0];
    world.heap.fail_at = 0;
    ++*(failed ? &record->failures : &record->successes);
    if (failed && is_tracing())
        print_error("%*s  -> %s\n", 2 * world.depth, "", error);
    if (strstr(error, "_impl"))
        fail_msg("%s gave an inner name in the error \"%s\"", record->text, error);
    if (!alone || type == CALLS_IN_A_ROW)
        return;
    if (failed && (!error[0] || (strncmp(error, "s2d_", 4) != 0 && !world.got_file)))
        fail_msg("%s failed, with the error \"%s\"", record->text, error);
    if (type == CALL_WITH_RESULT && !failed && error[0])
        fail_msg("%s succeeded, but left the error \"%s\"", record->text, error);
    if (type == CALL_WITH_RESULT && !failed && world.got_stale_node)
        fail_msg("%s took a stale node", record->text);
    /* A draw that runs out of memory half way has set the scene's target, and so moved its pins. */
    const bool half_drawn =
        (strstr(record->text, "_draw(") || strstr(record->text, "_capture(")) && strstr(error, "memory");
    if (t->watched && !half_drawn && (failed || type == CALL_THAT_ASKS) && sum_up_world() != t->before)
        fail_msg("%s %s, but changed something", record->text, failed ? "failed" : "only asks");
}

static size_t weight_of(size_t index) {
    return world.depth > 0 ? lists[index].weight_in_callbacks : lists[index].weight;
}

static size_t choose_list(call_list *wanted) {
    size_t total = 0, index = 0;
    for (size_t i = 0; i < LISTS; i++) {
        if (lists[i].list == wanted)
            return i;
        total += weight_of(i);
    }
    for (size_t left = below(total); left >= weight_of(index); index++)
        left -= weight_of(index);
    return index;
}

void take_turn(call_list *list) {
    const size_t index = choose_list(list);
    if (line_counts[index] == 0) {
        turn count = {.chosen = SIZE_MAX};
        lists[index].list(&count);
        assert_in_range(line_counts[index] = count.line, 1, MOST_LINES);
    }
    world.sloppy = !list && one_in(4);
    if (world.depth == 0 || one_in(8))
        world.focus = one_in(4) ? below(SCENES) : 0;
    world.depth++;
    lists[index].list(&(turn){.chosen = below(line_counts[index]), .records = records[index]});
    world.depth--;
}

void meddle(s2d_node subject) {
    if (world.nested_calls_left == 0 || world.depth == DEEPEST)
        return;
    const s2d_node outer = world.subject;
    world.subject = subject;
    for (size_t count = below(3); count > 0 && world.nested_calls_left > 0; count--) {
        world.nested_calls_left--;
        world.nested_calls++;
        take_turn(NULL);
    }
    world.subject = outer;
}

call_list *list_without_success(void) {
    for (size_t index = 0; index < LISTS; index++)
        for (size_t line = 0; line < line_counts[index]; line++)
            if (records[index][line].successes == 0)
                return lists[index].list;
    return NULL;
}

const char *line_without_success(void) {
    for (size_t index = 0; index < LISTS; index++)
        for (size_t line = 0; line == 0 || line < line_counts[index]; line++)
            if (records[index][line].successes == 0)
                return records[index][line].text ? records[index][line].text : "a line that was never chosen";
    return NULL;
}

void print_call_counts(void) {
    size_t successes = 0, failures = 0;
    for (size_t index = 0; index < LISTS; index++) {
        for (size_t line = 0; line < line_counts[index]; line++) {
            successes += records[index][line].successes;
            failures += records[index][line].failures;
        }
    }
    print_message("%zu calls succeeded, and %zu failed\n", successes, failures);
}
