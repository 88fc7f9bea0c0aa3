# Turns the ```cpp blocks of Markdown pages into files under `out`, and prints the names of the whole programs.
#
#   after <!-- from PATH -->   an excerpt: excerpts.txt gets the page, PATH, and the name of a file with its text
#   with `int main`            a whole program, in a file of its own
#   any other                  the body of a test case in bodies.inc; its includes go to includes.hpp

BEGIN { printf "" >(out "/excerpts.txt"); printf "" >(out "/includes.hpp") }

function finish(   page, name, place) {
  page = FILENAME; sub(/.*\//, "", page); sub(/\.md$/, "", page)
  name = page "_" ++count[page]
  place = "#line " start " \"" FILENAME "\"\n"
  if (source != "") {
    printf "%s", text >(out "/" name ".txt")
    print page ".md:" start, source, name ".txt" >(out "/excerpts.txt")
  } else if (text ~ /int main/) {
    printf "%s%s", place, text >(out "/" name ".cpp")
    print name
  } else {
    printf "%s", includes >(out "/includes.hpp")
    # doctest may name a case after its line, so no two may share one.
    printf "#line %d\nTEST_CASE(\"%s\") {\n%s%s}\n", 1000 + NR, name, place, body >(out "/bodies.inc")
  }
}

inside && /^```/ { inside = 0; finish() }
inside {
  text = text $0 "\n"
  if (/^#include/) includes = includes $0 "\n"
  body = body (/^#include/ ? "" : $0) "\n"
}
/^```cpp/ {
  inside = 1; start = FNR + 1; text = body = includes = ""
  source = previous ~ /^<!-- from / ? substr(previous, 11, length(previous) - 14) : ""
}
{ previous = $0 }
