"""Presses Tab in a real shell, with the completion scripts installed as the packages install them."""

import os
import pty
import select
import shutil
import subprocess
from pathlib import Path

from running import BIMQ

PACKAGING = Path(__file__).resolve().parents[2] / "packaging"
READY = "ready>"
# Ctrl-T appends the line that is being edited to ~/lines, and empties it.
STARTS = {
    "bash": (
        ".bashrc",
        f""". {PACKAGING}/completion.bash; PS1='{READY}'
        bind -x '"\\C-t": echo "$READLINE_LINE" >> ~/lines; READLINE_LINE=; echo noted'""",
    ),
    "zsh": (
        ".zshrc",
        f"""fpath=(~/zsh $fpath); autoload compinit; compinit -u -D; unsetopt auto_list; PS1='{READY}'
        note() {{ print -r -- "$BUFFER" >> ~/lines; BUFFER=; echo noted }}; zle -N note; bindkey -e '^T' note""",
    ),
    "fish": (
        ".config/fish/config.fish",
        f"""function fish_prompt; echo '{READY}'; end; set fish_autosuggestion_enabled 0
        bind \\ct 'commandline >> ~/lines; commandline ""; echo noted'""",
    ),
}


def install(home, shell):
    start, text = STARTS[shell]
    # With the last folder there, fish starts no job that reads all man pages.
    for folder in ("bin", "zsh", ".config/fish/completions", ".local/share/fish/generated_completions"):
        (home / folder).mkdir(parents=True)
    (home / start).write_text(text + "\n")
    (home / "bin/bimq").symlink_to(BIMQ)
    shutil.copy(PACKAGING / "completion.zsh", home / "zsh/_bimq")
    shutil.copy(PACKAGING / "completion.fish", home / ".config/fish/completions/bimq.fish")


def wait_for(terminal, text):
    shown = b""
    while text.encode() not in shown:
        assert select.select([terminal], [], [], 60)[0], shown
        shown += os.read(terminal, 65536)


def after_tab(shell, lines, home, cwd):
    """What each line has become."""
    install(home, shell)
    near, far = pty.openpty()
    environment = {"HOME": home, "PATH": f"{home}/bin:{os.environ['PATH']}", "TERM": "xterm", "LANG": "C.UTF-8"}
    command = ["setsid", "--ctty", shell, "-i"]
    with subprocess.Popen(command, stdin=far, stdout=far, stderr=far, env=environment, cwd=cwd) as process:
        try:
            wait_for(near, READY)
            for line in lines:
                os.write(near, f"{line}\t\x14".encode())
                wait_for(near, "noted")
        finally:
            process.kill()
            os.close(near)
            os.close(far)
    return (home / "lines").read_text().splitlines()
