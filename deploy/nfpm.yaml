name: guessh
arch: ${ARCH}
version: ${VERSION}
section: games
maintainer: The guessh maintainers <guessh@example.com>
description: |
  Guess-the-number game served over SSH
  It plays three first-year programming assignments, runs classes, and marks programs.
contents:
  - src: ${BINARY}
    dst: /usr/bin/guessh
    expand: true
    file_info: {mode: 0755}
  - src: deploy/guessh.service
    dst: /usr/lib/systemd/system/guessh.service
    file_info: {mode: 0644}
  - src: deploy/guessh-checker.service
    dst: /usr/lib/systemd/system/guessh-checker.service
    file_info: {mode: 0644}
  - src: deploy/guessh.env
    dst: /etc/guessh/guessh.env
    type: config|noreplace
    file_info: {mode: 0644}
  - src: README.md
    dst: /usr/share/doc/guessh/README.md
  - src: docs
    dst: /usr/share/doc/guessh/docs
    type: tree
scripts:
  postinstall: deploy/postinst
  preremove: deploy/prerm
  postremove: deploy/postrm
