#!/bin/sh
# Prints the prefix of the oldest LLVM from 21 on that has libclang's headers, or nothing.
try() {
    if [ -f "$1/include/clang-c/Index.h" ]; then
        echo "$1"
        exit
    fi
}
for version in $(seq 21 40); do
    for prefix in /usr/lib/llvm-$version /usr/lib/llvm$version /usr/lib64/llvm$version \
        /usr/lib/llvm/$version; do
        try "$prefix"
    done
done
version=$(llvm-config --version 2>/dev/null) || exit 0
if [ "${version%%.*}" -ge 21 ]; then
    try "$(llvm-config --prefix)"
fi
