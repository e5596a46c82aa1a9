scene2d_add_test(text_readers INTERNAL)
scene2d_add_test(documents INTERNAL)
