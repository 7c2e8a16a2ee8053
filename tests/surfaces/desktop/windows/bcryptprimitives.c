/* Rust takes its random numbers from a library that Wine 8 lacks. */
#include <stddef.h>

__declspec(dllimport) unsigned char SystemFunction036(void *, unsigned long);

__declspec(dllexport) int ProcessPrng(void *bytes, size_t length) { return SystemFunction036(bytes, length); }
