# The Python tests here need Doxygen, clang and an installed library: .ci/run calls them.

if(TARGET example-tutorial-test)
    add_test(NAME tutorial COMMAND example-tutorial-test)
    set_tests_properties(tutorial PROPERTIES ENVIRONMENT SDL_VIDEODRIVER=${test_video_driver})
endif()
