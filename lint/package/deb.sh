#!/bin/sh
# Usage: deb.sh FOLDER VERSION LLVM_PREFIX
# Packs what is installed under FOLDER/debian/cudalint, and puts the package beside FOLDER.
set -eu
umask 022
cd "$1"
version=$2
llvm_prefix=$3
tree=debian/cudalint
docs=$tree/usr/share/doc/cudalint
# The field must hold an address. This domain is reserved for placeholders.
maintainer=${DEB_MAINTAINER:-The cudalint authors <cudalint@example.org>}

strip --remove-section=.comment "$tree/usr/bin/cudalint"
gzip -9n "$tree/usr/share/man/man1/cudalint.1"
mv "$docs/LICENSE" "$docs/copyright"
sed -i 's/](LICENSE)/](copyright)/' "$docs/README.md"
gzip -9n >"$docs/changelog.gz" <<END
cudalint ($version) unstable; urgency=medium

  * See docs/changelog.md for what changed in each release.

 -- $maintainer  $(date --rfc-email --utc ${SOURCE_DATE_EPOCH:+--date=@$SOURCE_DATE_EPOCH})
END

# dpkg-shlibdeps works only inside a source package.
printf 'Source: cudalint\n\nPackage: cudalint\nArchitecture: any\n' >debian/control
mkdir "$tree/DEBIAN"
libraries=$(dpkg-shlibdeps -O "$tree/usr/bin/cudalint")
# To parse a program, libclang also needs its own headers and those of C and C++.
clang_headers=$(dpkg-query --search "$(realpath "$llvm_prefix"/lib/clang/*/include/stddef.h | head -n 1)")

cat >"$tree/DEBIAN/control" <<END
Package: cudalint
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: $maintainer
Installed-Size: $(du -sk "$tree/usr" | cut -f1)
Depends: ${libraries#shlibs:Depends=}, ${clang_headers%%:*}, g++ | libstdc++-dev
Section: devel
Priority: optional
Description: static linter for CUDA
 cudalint follows host code to each kernel launch, and reports races, host
 pointers in device code, wrong pitches and other faults, each with a witness.
 It needs neither a GPU nor the CUDA toolkit.
END
(cd "$tree" && find usr -type f -exec md5sum {} + | sort -k2 >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build "$tree" ..
