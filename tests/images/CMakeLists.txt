scene2d_add_test(named_files INTERNAL)

scene2d_add_test(image_decoding SOURCES samples.c)
target_include_directories(test-image_decoding SYSTEM PRIVATE "${SCENE2D_STB_INCLUDE_DIR}")
# stb's JPEG writer, which only makes the samples, shifts into an int's sign bit.
set_source_files_properties(samples.c PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-fno-sanitize=shift-base>)
