/* The file that is compiled in place of a solution. */

#include "ignatius-include/prelude.h"

/* The solution's `main` may return nothing, and what it returns is ignored. */
typedef void (*hdu_function)(int, char **);
extern hdu_function hdu_entry;

int main(int count, char **words) {
    hdu_entry(count, words);
    return 0;
}

#include "ignatius-include/names.h"
#define main hdu_main
#include HDU_SOLUTION

#ifdef __cplusplus
/* No other result is allowed, such as the one that `#define int long long` gives it. */
template <class Result> struct hdu_result;
template <> struct hdu_result<signed> {};
template <> struct hdu_result<void> {};
template <class Result> hdu_result<Result> hdu_result_of(Result (*)());
template <class Result, class Count, class Words> hdu_result<Result> hdu_result_of(Result (*)(Count, Words));
enum { hdu_size_of_result = sizeof(hdu_result_of(hdu_main)) };
#endif

hdu_function hdu_entry = (hdu_function)hdu_main;
