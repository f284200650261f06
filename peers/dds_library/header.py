"""Checks our header against DDS's (Debian's libdds-dev), and links a C program with our libraries.

Every constant, structure size and field offset must be the same, and every function must have the
same type. The exit status is 1 if not. LIBDDS names our library, if it is not the release build.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from interface import OURS, ROOT

HEADERS = Path("/usr/include/dds/dll.h"), ROOT / "libdds/include/dll.h"
SOLVE = r"""
int main(void) {
  struct ddTableDealPBN deal = {"N:AK6.K2.A53.KT732 87.QJT974.KQ.954 JT5.653.T98742.6 Q9432.A8.J6.AQJ8"};
  struct ddTableResults table;
  struct parResults par;
  int code = CalcParPBN(deal, &table, 0, &par);
  printf("%d %s %s\n", code, par.parScore[0], par.parContractsString[0]);
}
"""


def output(compiler, header, source, *libraries):
    with tempfile.TemporaryDirectory() as folder:
        includes = [f"-include{name}" for name in ["stdio.h", "stddef.h", header]]
        command = [*compiler, "-Wall", "-Werror", *includes, "-", "-xnone", *libraries, "-o", f"{folder}/program"]
        subprocess.run(command, input=source, text=True, check=True)
        return subprocess.run(f"{folder}/program", text=True, stdout=subprocess.PIPE, check=True).stdout


def facts_program():
    """A C++ program that prints what a header says of every name in DDS's."""
    text = re.sub(r"/\*.*?\*/|//[^\n]*", "", HEADERS[0].read_text(), flags=re.S)
    numbers = re.findall(r"#define (\w+) -?\d", text)
    for name, body in re.findall(r"struct (\w+)\s*\{(.*?)\};", text, flags=re.S):
        numbers.append(f"sizeof(struct {name})")
        for field in re.findall(r"(\w+)\s*(?:\[[^]]*\])*\s*[,;]", body):
            numbers += [f"offsetof(struct {name}, {field})", f"sizeof({name}::{field})"]
    strings = re.findall(r"#define (TEXT_\w+)", text)
    strings += [f"typeid(decltype({name})).name()" for name in re.findall(r"STDCALL (\w+)\(", text)]
    lines = [f'printf("{number} %d\\n", (int) {number});' for number in numbers]
    lines += [f'printf("{string} %s\\n", {string});' for string in strings]
    return "#include <typeinfo>\nint main() {\n" + "\n".join(lines) + "\n}\n"


def main():
    theirs, ours = (output(["g++", "-xc++"], header, facts_program()).splitlines() for header in HEADERS)
    differences = [f"DDS: {a}; ours: {b}" for a, b in zip(theirs, ours, strict=True) if a != b]
    print(*differences, f"{len(theirs)} facts: {len(differences)} differences", sep="\n")
    c = ["gcc", "-std=c99", "-xc"]
    results = {
        "shared": output(c, HEADERS[1], SOLVE, OURS),
        "static": output(c, HEADERS[1], SOLVE, OURS.with_suffix(".a"), "-lm"),
        "DDS's header": output(c, HEADERS[0], SOLVE, OURS),
    }
    for name, result in results.items():
        print(f"{name}: {result}", end="")
    return bool(differences) or set(results.values()) != {"1 NS 130 NS:NS 4D\n"}


if __name__ == "__main__":
    sys.exit(main())
