# rustc moves a library out of a temporary folder, and blames the refusal on the disks.
{ errors=$("$real" "$@" 2>&1 >&3); } 3>&1
status=$?
case $errors in
    *"(os error 18)"*)
        echo "This machine's kernel is the cause: before Linux 5.19 the sandbox cannot let" \
            "rustc move a file to another folder, as it must to build a library." >&2
        ;;
esac
[ -z "$errors" ] || printf '%s\n' "$errors" >&2
exit $status
