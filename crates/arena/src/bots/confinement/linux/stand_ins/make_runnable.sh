# A copy of this script is runnable from the start, and stays so when it is filled anew.
make_runnable() {
    [ -f "$1" ] && [ ! -x "$1" ] || return 0
    draft=$1.runnable.$$
    cp -- "$0" "$draft" && cat <"$1" >"$draft" && mv -f -- "$draft" "$1"
}
