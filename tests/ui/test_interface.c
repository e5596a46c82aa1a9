/* Input on nodes, layout and controls, with no GL context. Each file beside this has the tests of one topic. */
#include "script.h"

int main(void) {
    return run_pointer_tests() + run_focus_tests() + run_layout_tests() + run_control_tests() + run_text_field_tests() +
           run_scrolling_tests();
}
