/* What Rust's MSVC target expects of Microsoft's C runtime, whose libraries are not on Linux. */
#include <stddef.h>

/* A library has no main, so the linker is told to take this for it. */
int _DllMainCRTStartup(void) { return 1; }

int main(int, char **);
__declspec(dllimport) void ExitProcess(unsigned);

/* Rust asks Windows itself for the arguments. */
void mainCRTStartup(void) { ExitProcess(main(0, NULL)); }

int _fltused;
void *type_info_vftable;

/* Thread-local storage: the linker sorts each family of sections by name. */
#define IN(name) __attribute__((section(name), used))
IN(".tls") char tls_start;
IN(".tls$ZZZ") char tls_end;
IN(".CRT$XLA") void *const callbacks_start = NULL;
IN(".CRT$XLZ") void *const callbacks_end = NULL;
unsigned _tls_index;
const struct {
    const void *start, *end, *index, *callbacks;
    unsigned zero_fill, characteristics;
} _tls_used = {&tls_start, &tls_end, &_tls_index, &callbacks_start + 1, 0, 0};
