#include "scene_files/fixture.h"

#include "support/picture.h"

int main(void) {
    if (picture_setup(NULL) != 0)
        return 1;
    const int failures =
        test_format() + test_errors() + test_prefabs() + test_reloading() + test_state() + test_random_scenes();
    return failures + picture_teardown(NULL);
}
