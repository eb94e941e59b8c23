"""What the manual's examples take for granted: files of the names that they use, LLMs and a Speckle server."""

import os
import re
import shutil
import subprocess
from contextlib import closing
from pathlib import Path

import cobie_books
import speckle_objects
from grading import CRITERIA, grade, write_lines, write_unjudged_run
from manual_pages import ROOT
from running import BIMQ, FIXTURES, OFFICE
from scripted_llm import Calls, ScriptedLlm
from speckle_server import SpeckleServer
from study import DATASET, grader

URL_VARIABLES = {
    "anthropic": "ANTHROPIC_BASE_URL",
    "openai": "OPENAI_BASE_URL",
    "ollama": "OLLAMA_HOST",
    "compatible": "BIMQ_BASE_URL",
}
COUNT_DOORS = "#bim.select('IfcDoor')"


def count_doors(request):
    """Whatever the question is."""
    if "grade" in request.tools:
        return grader(request)
    if "propose" in request.tools:
        return Calls(("skip", {"reason": "No need."}))
    return f"{request.results[-1].text.split()[0]} doors." if request.results else Calls(("run", {"code": COUNT_DOORS}))


def write_inputs(folder):
    office = Path(OFFICE).read_text()
    questions = DATASET.read_text().replace("../../fixtures", str(FIXTURES))
    verdict = ",".join(CRITERIA), ",".join(["yes"] * len(CRITERIA))
    texts = {
        "MODEL OLD office.ifc model.ifc old.ifc march/office.ifc portfolio/office.ifc mep.ifc project/mep.ifc": office,
        "dated.ifc": office.replace("'Owner'", "'WarrantyStartDate'").replace("Warmline Leasing", "2024-01-01"),
        "NEW new.ifc revised.ifc april/office.ifc": office.replace("'EI60'", "'EI90'"),
        "annex.ifc portfolio/annex.ifc arch.ifc project/arch.ifc": (FIXTURES / "legacy-imperial.ifc").read_text(),
        "clinic.gbxml": (FIXTURES / "clinic.gbxml").read_text(),
        "RULES.ids rules.ids": (ROOT / "docs/examples/office.ids").read_text(),
        "policy.toml": '[deny_properties]\nproperties = ["*Cost*"]\n',
        "script.lua": COUNT_DOORS,
        "tools/doors.lua": f"-- Counts the doors.\nreturn function() return {COUNT_DOORS} end\n",
        "ifc-bench/questions.csv": questions,
        "theirs.csv": f"id,answer,status,{verdict[0]}\n4,4 columns,answered,{verdict[1]}\n",
        "by-hand.csv": f"id,cell,status,{verdict[0]}\n4,anthropic:NAME/adaptive/none,answered,{verdict[1]}\n",
    }
    for names, text in texts.items():
        for name in names.split():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
    (folder / "runs").mkdir()
    cobie_books.workbook.write_workbook(folder / "handover.xlsx", cobie_books.depot())
    write_unjudged_run(folder / "runs/full")
    write_lines(folder / "ours.jsonl", [grade(4)])


class Stage:
    """`keep` enters a context for as long as the stage is used."""

    def __init__(self, scratch, keep):
        self.inputs = scratch / "inputs"
        write_inputs(self.inputs)
        (scratch / "bimq").symlink_to(BIMQ)
        self.speckle = keep(closing(SpeckleServer(speckle_objects.detach(speckle_objects.revit_3()))))
        self.llms = {provider: keep(ScriptedLlm(provider, count_doors)) for provider in URL_VARIABLES}
        self.env = {"PATH": f"{scratch}{os.pathsep}{os.environ['PATH']}", "SPECKLE_TOKEN": "token"}
        for provider, llm in self.llms.items():
            self.env = llm.env | self.env | {URL_VARIABLES[provider]: llm.url}
        self.shell('bimq ask office.ifc "How many doors?" --llm ollama:NAME --transcript transcript.json', self.inputs)

    def lay_out(self, folder):
        """What earlier examples wrote stays, unless it replaced an input."""
        shutil.copytree(self.inputs, folder, dirs_exist_ok=True)
        for name in ("docs", "tests"):
            if not (folder / name).exists():
                (folder / name).symlink_to(ROOT / name)

    def localised(self, line):
        """With our keys for the reader's, and our servers for each URL, so that no example reaches another."""
        line = re.sub(r"(\w+)=\.\.\.", r"\1=$\1", line)
        line = re.sub(r"(?<=/projects/)PROJECT/models/MODEL", "p1/models/m1", line)
        provider = next((name for name in self.llms if f"{name}:" in line), None)
        ours = f"http://127.0.0.1:{(self.llms[provider].server if provider else self.speckle).server_port}"
        return re.sub(r'(?<!xmlns=")https?://[^/\s]+', ours, line)

    def shell(self, line, folder):
        """Standard error is among the output, as on a terminal."""
        return subprocess.run(
            ["bash", "-eo", "pipefail", "-c", self.localised(line)],
            cwd=folder,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=120,
            check=False,
        )
