/* The file that is compiled in place of a solution. */

#include "ignatius-include/prelude.h"

/* The solution's `main` may return nothing, and what it returns is ignored. */
typedef void (*ignatius_hdu_function)(int, char **);
extern ignatius_hdu_function ignatius_hdu_entry;

int main(int count, char **words) {
    ignatius_hdu_entry(count, words);
    return 0;
}

#include "ignatius-include/names.h"
#define main ignatius_hdu_main
#include IGNATIUS_HDU_SOLUTION

#ifdef __cplusplus
/* No other result is allowed, such as the one that `#define int long long` gives it. */
template <class Result> struct ignatius_hdu_result;
template <> struct ignatius_hdu_result<signed> {};
template <> struct ignatius_hdu_result<void> {};
template <class Result> ignatius_hdu_result<Result> ignatius_hdu_result_of(Result (*)());
template <class Result, class Count, class Words> ignatius_hdu_result<Result> ignatius_hdu_result_of(Result (*)(Count, Words));
enum { ignatius_hdu_size_of_result = sizeof(ignatius_hdu_result_of(ignatius_hdu_main)) };
#endif

ignatius_hdu_function ignatius_hdu_entry = (ignatius_hdu_function)ignatius_hdu_main;
