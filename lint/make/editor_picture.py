"""Prints an SVG of Neovim's screen, as tmux captures it, with the guide's set-up and sample."""

import html
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COLUMNS, ROWS = 104, 17
CELL_WIDTH, CELL_HEIGHT, MARGIN = 8.4, 18, 10
FOREGROUND, BACKGROUND = "#d0d0d0", "#1c1c1c"
# What a user might do next: put the cursor on the finding, and open it.
VIEW = """
vim.cmd("set number termguicolors background=dark signcolumn=yes")
vim.cmd("highlight NormalFloat guibg=#303030")
vim.cmd("highlight SignColumn guibg=NONE")
vim.cmd("highlight LineNr guifg=#808080")
vim.cmd("highlight DiagnosticWarn guifg=#ffaf00")
vim.diagnostic.config({ virtual_text = false })
"""


def capture(folder: Path, program: Path) -> str:
    page = (ROOT / "docs/guide/editor.md").read_text("utf-8")
    (folder / "init.lua").write_text(page.split("```lua\n")[1].split("```")[0] + VIEW)
    shutil.copy(ROOT / "testdata/guide/fill/fill.cu", folder)
    variables = os.environ | {"PATH": f"{program.parent}:{os.environ['PATH']}"}

    def tmux(*words: str) -> str:
        command = ["tmux", "-u", "-f", os.devnull, "-S", str(folder / "socket"), *words]
        return subprocess.check_output(command, cwd=folder, env=variables, text=True)

    editor = "nvim -n -i NONE -u init.lua +3 fill.cu"
    tmux("new-session", "-d", "-x", str(COLUMNS), "-y", str(ROWS), editor)
    try:
        for _ in range(60):
            time.sleep(1)
            if "past the end" in tmux("capture-pane", "-p"):
                return tmux("capture-pane", "-p", "-e", "-N")
            tmux("send-keys", ":lua vim.diagnostic.open_float({ focus = false })", "Enter")
        sys.exit("the editor showed no finding")
    finally:
        tmux("kill-server")


def restyle(style: dict[int, str], codes: str) -> None:
    """Follows the colours of one SGR sequence: 38 is the foreground and 48 the background."""
    numbers = [int(number or 0) for number in re.split("[;:]", codes)]
    while numbers:
        code = numbers.pop(0)
        if code in (38, 48, 58):
            style[code] = "#" + bytes(numbers[1:4]).hex()
            del numbers[:4]
        elif code in (39, 49):
            style.pop(code - 1, None)
        elif code == 0:
            style.clear()


def render(screen: str) -> str:
    width, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="14" '
        'xml:space="preserve">',
        f'<rect width="100%" height="100%" rx="6" fill="{BACKGROUND}"/>',
    ]
    style: dict[int, str] = {}
    for row, line in enumerate(screen.splitlines()):
        left, top = float(MARGIN), MARGIN + row * CELL_HEIGHT
        for codes, text in re.findall(r"\x1b\[([\d;:]*)m|([^\x1b]+)", line):
            if not text:
                restyle(style, codes)
                continue
            if 48 in style:
                size = f'width="{len(text) * CELL_WIDTH:.1f}" height="{CELL_HEIGHT}"'
                parts.append(f'<rect x="{left:.1f}" y="{top}" {size} fill="{style[48]}"/>')
            if shown := text.strip():
                parts.append(
                    f'<text x="{left + text.index(shown) * CELL_WIDTH:.1f}" y="{top + 14}" '
                    f'textLength="{len(shown) * CELL_WIDTH:.1f}" '
                    f'fill="{style.get(38, FOREGROUND)}">{html.escape(shown)}</text>'
                )
            left += len(text) * CELL_WIDTH
    return "\n".join([*parts, "</svg>"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(render(capture(Path(scratch), Path(sys.argv[1]).resolve())))
