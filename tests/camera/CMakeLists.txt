foreach(name camera fit culling draw_order parallax step follow steering pins space_index)
    scene2d_add_test(${name})
endforeach()

find_library(SCENE2D_TEST_CHIPMUNK chipmunk)
find_path(SCENE2D_TEST_CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk.h)
if(SCENE2D_TEST_CHIPMUNK AND SCENE2D_TEST_CHIPMUNK_INCLUDE_DIR)
    scene2d_add_test(sleeping_bodies GL LIBRARIES "${SCENE2D_TEST_CHIPMUNK}")
    target_include_directories(test-sleeping_bodies SYSTEM PRIVATE "${SCENE2D_TEST_CHIPMUNK_INCLUDE_DIR}")
else()
    add_test(NAME sleeping_bodies COMMAND "${CMAKE_COMMAND}" -E echo "skipped: install libchipmunk-dev")
    set_tests_properties(sleeping_bodies PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
endif()

