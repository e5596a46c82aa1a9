scene2d_add_test(filter_pictures GL SOURCES model.c ../hardening/gl_census.c)
