#!/bin/sh
# Writes C that holds each file named, under its path below lint/front/headers, and a one-line
# header for each name in an `aliases` file.
set -eu
echo '#include "lint/front/scan/shipped_headers.h"'
echo 'const ShippedFile shipped_files[] = {'
for file in "$@"; do
    path=${file#lint/front/headers/}
    case $path in
    */aliases)
        grep -v '^#' "$file" | while read -r target names; do
            for name in $names; do
                printf '{SHIPPED_ROOT "/%s/%s", "#include <%s>\\n"},\n' "${path%/*}" "$name" "$target"
            done
        done
        ;;
    *)
        printf '{SHIPPED_ROOT "/%s",\n' "$path"
        sed -e 's/[\\"?]/\\&/g' -e 's/.*/"&\\n"/' "$file"
        echo '},'
        ;;
    esac
done
echo '{0, 0}};'
