scene2d_add_test(named_files INTERNAL)

scene2d_add_test(image_decoding SOURCES samples.c)
target_include_directories(test-image_decoding SYSTEM PRIVATE "${SCENE2D_STB_INCLUDE_DIR}")
