gridmill_test(buffer SOURCES test_buffer.c)
