#!/usr/bin/env python3
"""Fail if the product uses POSIX or Linux anywhere but in src/base/os."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Any other <NAME.h> is taken for the system's, as is any header in one of the system's folders.
LIBRARY_HEADERS = "csv|expat|simdjson|sqlite3|utf8proc|xlsxwriter|zip"
SYSTEM_FOLDERS = "arpa|asm|bits|linux|net|netinet|sys"
# What glibc's standard headers declare besides the standard's own, so that no include betrays it.
FUNCTIONS = (
    "dprintf|fdopen|fileno|fmemopen|fseeko|ftello|getdelim|gmtime_r|kill|localtime_r|memmem|mempcpy|memrchr|mkdtemp|"
    r"mkstemp|nanosleep|open_memstream|popen|posix_\w+|pthread_\w+|realpath|renameat2?|setenv|sigaction|strcasecmp|"
    "strcasestr|strerror_r|strncasecmp|strndup|strptime|strtok_r|timegm|unsetenv"
)
SYSTEM_USE = re.compile(
    rf"#\s*include\s*<(?:(?!(?:{LIBRARY_HEADERS})\.h>)\w+\.h|(?:{SYSTEM_FOLDERS})/[^>]+)>"
    rf"|(?<![\w.>])(?:{FUNCTIONS})\("
    r"|\b(?:ssize_t|off_t|pid_t|mode_t|SIG(?:HUP|PIPE|QUIT|KILL|USR\d|X\w+))\b"
    r'|"/(?:dev|proc|sys|tmp)\b'
)


def main() -> None:
    found = [
        f"{path.relative_to(ROOT)}:{number}: {use[0]} belongs in src/base/os"
        for folder in ("src", "include")
        for path in sorted((ROOT / folder).rglob("*.[ch]pp"))
        if not path.is_relative_to(ROOT / "src/base/os")
        for number, line in enumerate(path.read_text().splitlines(), 1)
        if not line.lstrip().startswith("//") and (use := SYSTEM_USE.search(line.partition("  //")[0]))
    ]
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
