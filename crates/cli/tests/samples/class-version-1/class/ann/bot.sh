while read request; do legal=${request#*'"legal":['}; echo "${legal%%[!0-9]*}"; done
