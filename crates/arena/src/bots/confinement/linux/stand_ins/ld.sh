"$real" "$@" || exit
output=a.out previous=
for word; do
    case $previous in -o | --output) output=$word ;; esac
    case $word in --output=*) output=${word#*=} ;; esac
    previous=$word
done
make_runnable "$output"
