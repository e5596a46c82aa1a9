scene2d_add_test(kernels INTERNAL)
