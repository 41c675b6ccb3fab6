gridmill_test(buffer SOURCES test_buffer.c)
gridmill_test(text SOURCES test_text.c LIBRARIES ZLIB::ZLIB)
gridmill_test(advance SOURCES test_search.c)
