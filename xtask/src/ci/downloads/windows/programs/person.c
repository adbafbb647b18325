/* Starts a command in a console of its own, as Explorer does, and acts there as a person would.
 *
 *     person COMMAND STEP...
 *
 * The steps are `see=TEXT`, `press=KEYS`, `enter`, `file=PATH` (waits for it), `ctrl-c`, `stays` and
 * `exits=STATUS`. If one fails, it prints the console's text.
 */

#include <stdio.h>
#include <string.h>
#include <windows.h>

enum { PATIENCE = 30000, GLANCE = 20, WHILE = 700 };

static HANDLE program, keyboard, screen;

static const char *screen_text(void) {
    static char text[1 << 20];
    DWORD length = 0;
    ReadConsoleOutputCharacterA(screen, text, sizeof text - 1, (COORD){0, 0}, &length);
    text[length] = 0;
    return text;
}

static BOOL shows(const char *text) { return strstr(screen_text(), text) != NULL; }

static BOOL exists(const char *path) { return GetFileAttributesA(path) != INVALID_FILE_ATTRIBUTES; }

static BOOL attach(const char *process) { return AttachConsole(*(const DWORD *)process); }

static BOOL soon(BOOL (*holds)(const char *), const char *argument) {
    for (ULONGLONG end = GetTickCount64() + PATIENCE; GetTickCount64() < end; Sleep(GLANCE)) {
        if (holds(argument)) return TRUE;
    }
    return FALSE;
}

/* Windows reports the release of a key too. */
static BOOL press(const char *keys) {
    for (; *keys; keys++) {
        for (int is_down = 1; is_down >= 0; is_down--) {
            INPUT_RECORD input = {.EventType = KEY_EVENT};
            input.Event.KeyEvent = (KEY_EVENT_RECORD){is_down, 1, toupper(*keys), 0, {*keys}, 0};
            DWORD written;
            if (!WriteConsoleInputW(keyboard, &input, 1, &written)) return FALSE;
        }
    }
    return TRUE;
}

static BOOL exits(DWORD expected) {
    DWORD status = STILL_ACTIVE;
    WaitForSingleObject(program, PATIENCE);
    return GetExitCodeProcess(program, &status) && status == expected;
}

static BOOL take(const char *step) {
    if (!strncmp(step, "see=", 4)) return soon(shows, step + 4);
    if (!strncmp(step, "press=", 6)) return press(step + 6);
    if (!strcmp(step, "enter")) return press("\r");
    if (!strncmp(step, "file=", 5)) return soon(exists, step + 5);
    if (!strcmp(step, "ctrl-c")) return GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    if (!strcmp(step, "stays")) return WaitForSingleObject(program, WHILE) == WAIT_TIMEOUT;
    return !strncmp(step, "exits=", 6) && exits(atoi(step + 6));
}

static HANDLE open_console(const char *name) {
    DWORD shared = FILE_SHARE_READ | FILE_SHARE_WRITE;
    return CreateFileA(name, GENERIC_READ | GENERIC_WRITE, shared, NULL, OPEN_EXISTING, 0, NULL);
}

static BOOL WINAPI carry_on(DWORD signal) { return signal == CTRL_C_EVENT; }

int main(int count, char **arguments) {
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION started;
    FreeConsole();
    if (!CreateProcessA(NULL, arguments[1], NULL, NULL, FALSE, CREATE_NO_WINDOW, NULL, NULL, &startup, &started)
        || !soon(attach, (const char *)&started.dwProcessId)) {
        printf("%s has no console: error %lu\n", arguments[1], GetLastError());
        return 1;
    }
    SetConsoleCtrlHandler(carry_on, TRUE);
    program = started.hProcess, keyboard = open_console("CONIN$"), screen = open_console("CONOUT$");
    for (int at = 2; at < count; at++) {
        if (!take(arguments[at])) {
            printf("the step %s failed, and the console shows:\n%s\n", arguments[at], screen_text());
            TerminateProcess(program, 1);
            return 1;
        }
    }
    return 0;
}
