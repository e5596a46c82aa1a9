# In a build for the web, the tests that draw are pages, which run_test.js opens in Chromium. They get the label "web",
# and the target web-tests builds them. The other tests, and these folders, need a desktop.
list(APPEND SCENE2D_SKIPPED_TESTS bench corpus docs examples fuzz hardening packaging tool)

set(web "${CMAKE_CURRENT_LIST_DIR}")
set(CMAKE_CROSSCOMPILING_EMULATOR node "${web}/run_test.js")
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE BOTH) # for the system's fonts
add_custom_target(web-tests)

# Emscripten lacks this header, which only declares.
configure_file(/usr/include/GL/glcorearb.h include/GL/glcorearb.h COPYONLY)
target_include_directories(scene2d_test_support SYSTEM PUBLIC "${CMAKE_CURRENT_BINARY_DIR}/include")

# Optimising a link takes longer than running its test.
add_library(scene2d_test_page OBJECT "${web}/skips.c")
target_link_libraries(scene2d_test_page PRIVATE PkgConfig::SCENE2D_TESTS_PACKAGES)
target_link_options(scene2d_test_page INTERFACE -O1 -sENVIRONMENT=web -sEXIT_RUNTIME -sFORCE_FILESYSTEM
    "--pre-js=${web}/test_environment.js" -Wl,--wrap=_cmocka_run_group_tests)
file(STRINGS "${web}/not_in_browser.txt" whole_programs REGEX "^[a-z0-9_]+ +\\* ")
list(TRANSFORM whole_programs REPLACE " .*" "")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${web}/not_in_browser.txt")

function(scene2d_run_in_browser name draws)
    if((draws OR name MATCHES "^(kernels|text_layout|text_directions)$") AND NOT name IN_LIST whole_programs)
        target_link_libraries(test-${name} PRIVATE scene2d_test_page)
        set_property(TARGET test-${name} APPEND PROPERTY LINK_DEPENDS "${web}/test_environment.js")
        set_tests_properties(${name} PROPERTIES LABELS web ENVIRONMENT "SCENE2D_WEB_SYSROOT=${EMSCRIPTEN_SYSROOT}")
        add_dependencies(web-tests test-${name})
    endif()
endfunction()
