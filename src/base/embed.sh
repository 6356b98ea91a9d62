#!/bin/sh
# Usage: embed.sh SYMBOL FOLDER FILE...
# Prints a C table, as base/embedded.h describes it, of the FILEs under FOLDER.
set -eu
symbol=$1
cd "$2"
shift 2

echo '#include "base/embedded.h"'
count=0
for file; do
    count=$((count + 1))
    echo "static const unsigned char ${symbol}_${count}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
done

echo "const struct embedded ${symbol}[] = {"
count=0
for file; do
    count=$((count + 1))
    echo "{\"${file##*/}\", (const char *)${symbol}_$count},"
done
echo '{0, 0}};'
