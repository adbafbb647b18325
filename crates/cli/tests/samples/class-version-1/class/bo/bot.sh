while read request; do echo 4; done
