scene2d_add_test(values)
foreach(name paths string_map memory errors slot_set side_table radix_sort)
    scene2d_add_test(${name} INTERNAL)
endforeach()
