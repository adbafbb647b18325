/* A bot that never answers, and whose child leaves a grandchild behind that never ends either.
 *
 * With the argument `count`, it prints how many others of its kind are running.
 */

#include <stdio.h>
#include <string.h>
#include <windows.h>
#include <tlhelp32.h>

static int count_others(void) {
    HANDLE all = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    PROCESSENTRY32 one = {.dwSize = sizeof one};
    int count = 0;
    for (BOOL more = Process32First(all, &one); more; more = Process32Next(all, &one)) {
        count += !strcmp(one.szExeFile, "stubborn.exe");
    }
    return count - 1;
}

static void start_copy(wchar_t *command) {
    wchar_t self[MAX_PATH];
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION copy;
    GetModuleFileNameW(NULL, self, MAX_PATH);
    if (!CreateProcessW(self, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &copy)) exit(1);
    WaitForSingleObject(copy.hProcess, wcsstr(command, L"grand") ? 0 : INFINITE);
}

int main(int count, char **arguments) {
    const char *role = count > 1 ? arguments[1] : "bot";
    if (!strcmp(role, "count")) return printf("%d\n", count_others()) < 0;
    if (!strcmp(role, "crash")) ExitProcess(STATUS_ACCESS_VIOLATION);
    if (!strcmp(role, "child")) {
        start_copy((wchar_t[]){L"stubborn grandchild"});
        return 0;
    }
    if (!strcmp(role, "bot")) {
        start_copy((wchar_t[]){L"stubborn child"});
        FILE *sign = fopen("stubborn.started", "w");
        if (sign) fclose(sign);
    }
    Sleep(INFINITE);
}
