# The real one changes nothing, but reports wrong arguments and missing files.
"$real" "$@" || exit
mode= is_recursive=
for word; do
    shift
    case $word in
        -R* | -[cfv]*R* | --recursive) is_recursive=yes ;;
        --* | -[cfv]*) ;;
        *) if [ -z "$mode" ]; then mode=$word; else set -- "$@" "$word"; fi ;;
    esac
done
case $mode in
    *[+=]x* | *[+=][rw]x* | *[+=][rw][rw]x* | *[1357][0-7][0-7]) ;;
    *) exit 0 ;;
esac
for file; do
    if [ -n "$is_recursive" ] && [ -d "$file" ]; then
        find "$file" -type f ! -perm -u+x -exec "$0" +x {} + || exit
    else
        make_runnable "$file" || exit
    fi
done
