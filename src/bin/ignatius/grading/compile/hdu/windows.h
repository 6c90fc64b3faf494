/* This stands in for <windows.h>, <conio.h> and their like. A judged program has no console. */

#ifndef IGNATIUS_HDU_WINDOWS_H
#define IGNATIUS_HDU_WINDOWS_H

#include <stdlib.h>
#include <string.h>

typedef int BOOL;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned int DWORD;
typedef unsigned int UINT;
typedef int LONG;
typedef long long LONGLONG;
typedef char TCHAR;
typedef char _TCHAR;

#define TRUE 1
#define FALSE 0
#define _tmain main
#define _T(text) text
#define ZeroMemory(start, size) memset(start, 0, size)
#define Sleep(milliseconds) ((void)(milliseconds))
#define GetTickCount() 0u
#define getch() getchar()
#define _getch() getchar()
#define getche() getchar()
#define _getche() getchar()
#define kbhit() 0
#define _kbhit() 0

#endif
