/* What the compilers of HDU, MinGW and Visual C++, give a program and ours do not. It is C89. */

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

/* An old <iostream> brought these in. */
#ifdef __cplusplus
#include <cstdio>
#include <cstdlib>
#include <cstring>
#endif

#ifdef _WIN32
/* These must declare their own names before ours take them over. */
#include <stdlib.h>
#include <string.h>
#else
#define __int8 char
#define __int16 short
#define __int32 int
#define __int64 long long
#define __cdecl
#define __stdcall
#define __fastcall
#define __forceinline __inline__
#define __min(a, b) ((a) < (b) ? (a) : (b))
#define __max(a, b) ((a) > (b) ? (a) : (b))
#define _I64_MAX 9223372036854775807LL
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#define stricmp __builtin_strcasecmp
#define _stricmp __builtin_strcasecmp
#endif

/* The `_s` forms of scanf take a size after each text. This reads from `text`, or else from `file`. */
static __inline__ int ignatius_hdu_scan(FILE *file, const char *text, const char *format, ...) {
    void *to[12] = {0};
    int count = 0;
    const char *at = format;
    va_list arguments;
    va_start(arguments, format);
    while (count < 12 && (at = __builtin_strchr(at, '%')) != 0) {
        int is_stored = at[1] != '*' && at[1] != '%';
        at += 1 + __builtin_strspn(at + 1, "*0123456789hlL");
        if (*at == 0) break;
        if (is_stored) to[count++] = va_arg(arguments, void *);
        if (is_stored && __builtin_strchr("cs[", *at)) (void)va_arg(arguments, unsigned);
        at++;
    }
    va_end(arguments);
#define IGNATIUS_HDU_TARGETS to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8], to[9], to[10], to[11]
    return text ? sscanf(text, format, IGNATIUS_HDU_TARGETS) : fscanf(file, format, IGNATIUS_HDU_TARGETS);
}

static __inline__ char *ignatius_hdu_gets(char *line, ...) {
    int length = 0;
    int next = getchar();
    if (next == EOF) return 0;
    for (; next != EOF && next != '\n'; next = getchar()) line[length++] = (char)next;
    line[length] = 0;
    return line;
}

static __inline__ char *ignatius_hdu_strrev(char *text) {
    int left = 0;
    int right = (int)__builtin_strlen(text) - 1;
    for (; left < right; left++, right--) {
        char first = text[left];
        text[left] = text[right];
        text[right] = first;
    }
    return text;
}

static __inline__ char *ignatius_hdu_itoa(int number, char *text, int base) {
    int is_negative = number < 0 && base == 10;
    unsigned rest = is_negative ? -(unsigned)number : (unsigned)number;
    int length = 0;
    do {
        text[length++] = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
        rest /= base;
    } while (rest > 0);
    if (is_negative) text[length++] = '-';
    text[length] = 0;
    return ignatius_hdu_strrev(text);
}

/* In C++ the size may be left out of these, and so each has two forms. */
static __inline__ int ignatius_hdu_strcpy(char *to, size_t size, const char *from) {
    return snprintf(to, size, "%s", from) < 0;
}

static __inline__ int ignatius_hdu_strcat(char *to, size_t size, const char *from) {
    size_t length = __builtin_strlen(to);
    return ignatius_hdu_strcpy(to + length, size - length, from);
}

static __inline__ int ignatius_hdu_sprintf(char *to, size_t size, const char *format, ...) {
    int length;
    va_list arguments;
    va_start(arguments, format);
    length = vsnprintf(to, size, format, arguments);
    va_end(arguments);
    return length;
}

#ifdef __cplusplus
static inline int ignatius_hdu_strcpy(char *to, const char *from) { return !strcpy(to, from); }
static inline int ignatius_hdu_strcat(char *to, const char *from) { return !strcat(to, from); }
static inline int ignatius_hdu_sprintf(char *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsprintf(to, format, arguments);
    va_end(arguments);
    return length;
}
#endif

#define scanf_s(...) ignatius_hdu_scan(stdin, 0, __VA_ARGS__)
#define fscanf_s(file, ...) ignatius_hdu_scan(file, 0, __VA_ARGS__)
#define sscanf_s(text, ...) ignatius_hdu_scan(0, text, __VA_ARGS__)
#define printf_s printf
#define fprintf_s fprintf
#define sprintf_s ignatius_hdu_sprintf
#define _snprintf snprintf
#define gets ignatius_hdu_gets
#define gets_s ignatius_hdu_gets
#define strcpy_s ignatius_hdu_strcpy
#define strcat_s ignatius_hdu_strcat
#define memcpy_s(to, room, from, size) (__builtin_memcpy(to, from, size) == 0)
#define fopen_s(file, name, mode) ((*(file) = fopen(name, mode)) == 0)
#define freopen_s(file, name, mode, stream) ((*(file) = freopen(name, mode, stream)) == 0)
#define strrev ignatius_hdu_strrev
#define _strrev ignatius_hdu_strrev
#define itoa ignatius_hdu_itoa
#define _itoa ignatius_hdu_itoa
