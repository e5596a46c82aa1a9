#include "scene_files/fixture.h"

int main(void) {
    return test_format() + test_errors() + test_prefabs() + test_reloading() + test_random_scenes();
}
