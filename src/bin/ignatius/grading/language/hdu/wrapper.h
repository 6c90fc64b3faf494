/* The file that is compiled in place of a solution. */

#include "ignatius-include/prelude.h"

/* The solution's `main` may have any type, and may return anything or nothing. */
typedef void (*hdu_function)(int, char **);
extern hdu_function hdu_entry;

int main(int count, char **words) {
    hdu_entry(count, words);
    return 0;
}

/* In a namespace, its global names hide those of the libraries and so cannot clash with them. The
   headers that it includes must stay outside. */
#ifdef HDU_NAMESPACE
#include "ignatius-include/includes.h"
namespace hdu {}
using namespace hdu;
namespace hdu {
#endif

#define main hdu_main
#ifdef __cplusplus
#include "solution.cpp"
#else
#include "solution.c"
#endif

#ifdef HDU_NAMESPACE
}
#endif

hdu_function hdu_entry = (hdu_function)hdu_main;
