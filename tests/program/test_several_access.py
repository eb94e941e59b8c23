"""Several files as one model: which are read, under a policy, by a server and by the agent."""

import json
import shutil
import subprocess

from disciplines import architecture, guid, services
from running import BIMQ, bimq
from scripted_llm import Calls, ScriptedLlm
from serving import call, result_of
from test_several_files import Project


class Arguments(Project):
    def test_a_folder_and_repeated_models_are_the_same(self):
        script = self.root / "count.lua"
        script.write_text("return bim.select('IfcElement')")
        both = ("--model", self.mep, "--model", self.arch)
        commands = (
            ("describe", "top_types=1"),
            ("cite", guid("Wall")),
            ("sql", "SELECT * FROM elements"),
            ("run", script),
        )
        for command, word in commands:
            expected = self.answer(command, self.folder, word)
            for model in (both, (self.arch, "--model", self.mep), (f"{self.folder}/", "--model", self.mep)):
                self.assertEqual(self.answer(command, *model, word), expected)
        self.assertIn("MODEL is required", self.failure("describe"))
        self.assertIn("ID is required", self.failure("cite", self.folder))

    def test_a_folder_of_one_model_answers_as_that_file(self):
        self.mep.unlink()
        self.assertEqual(self.answer("describe", self.folder), self.answer("describe", self.arch))

    def test_files_of_one_name_are_told_apart_by_their_folders(self):
        other = shutil.move(self.mep, self.root / "arch.ifc")
        files = self.answer("describe", self.arch, "--model", other)["summary"]["files"]
        self.assertEqual([file["source"] for file in files], ["project/arch.ifc", f"{self.root.name}/arch.ifc"])

    def test_what_is_no_model_is_named_and_changes_no_digest(self):
        digest = self.query("model_summary")["digest"]
        for name, text in (("package.json", '{"name": "x"}'), ("pom.xml", "<project/>"), ("team.toml", "")):
            (self.folder / name).write_text(text)
        (self.folder / "old").mkdir()
        self.assertRegex(self.notes(), r"Not read.*package.json, pom.xml, team.toml\.\nNot read.*old")
        self.assertEqual(self.query("model_summary")["digest"], digest)
        self.assertIn("holds no model", self.failure("describe", self.folder / "old"))

    def test_a_damaged_model_stops_the_answer(self):
        for text in (self.mep.read_text()[:900], "", "hello"):
            self.mep.write_text(text)
            self.assertIn("mep.ifc", self.failure("describe", self.folder))

    def test_no_output_overwrites_a_file_of_the_folder(self):
        self.assertIn("is an input", self.failure("describe", self.folder, "-o", self.mep))


class Policies(Project):
    def policy(self, text):
        path = self.root / "policy.toml"
        path.write_text(text)
        return "-p", path

    def test_no_answer_depends_on_what_is_withheld(self):
        policy = self.policy(
            '[scope_storeys]\nnames = ["Level 1", "level_1", "Level 2"]\n[deny_properties]\nproperties = ["Cost"]'
        )
        calls = [
            (name,) for name in ("model_summary", "spatial_tree", "elements_by_type", "fields", "audit", "measure")
        ]
        calls += [("element_detail", f"ids={guid('Wall')}"), ("cite", f"id={guid('Wall')}"), ("search", "words=Vault")]
        calls += [("sql", f"query=SELECT * FROM {table}") for table in ("elements", "properties", "relations")]
        refs = "for n = 1, 200 do local x = bim.entity('mep.ifc#' .. n) if x then print(x.statement) end end"
        seen = []
        for secrets in ({}, {"cost": 77.0, "secret": "Safe"}):
            services(**secrets).save(self.mep)
            seen.append([self.query(*words, *policy) for words in [*calls, ("run", "code=" + refs)]])
        self.assertEqual(*seen)
        self.assertIn("Sleeves", seen[0][-1]["summary"]["output"])
        self.assertNotRegex(json.dumps(seen[0]), "1234|Plenum|OG'")

    def test_lining_up_brings_nothing_into_scope(self):
        policy = self.policy('[scope_storeys]\nnames = ["Level 2"]')
        self.assertEqual(self.rooms(*policy), {})
        # Four storeys, two rooms, three radiators, and the wall once.
        self.assertEqual(self.query("model_summary", *policy)["policy"]["elements_withheld"], 10)

    def test_redacted_names_line_nothing_up(self):
        policy = self.policy('[redact_properties]\nproperties = ["storey_name"]')
        self.assertNotIn("by name", self.notes(*policy))

    def test_shapes_are_placed_without_telling_a_withheld_location(self):
        policy = self.policy('[deny_properties]\nproperties = ["Eastings"]')
        self.assertEqual(self.rooms(*policy)["OfficeRadiator"], "Office")
        architecture(site=(0, 0, 0)).save(self.arch)
        self.assertNotRegex(json.dumps(self.query("measure", *policy)["rows"]), r"\b5[05]0000")

    def test_each_file_must_be_an_allowed_source(self):
        policy = self.policy(f'[allow_sources]\nroots = ["{self.folder}"]')
        self.assertEqual(len(self.rooms(*policy)), 3)
        self.failure("describe", self.root, *policy, status=3)
        self.mep.symlink_to(shutil.move(self.mep, self.root))
        self.failure("describe", self.folder, *policy, status=3)
        small = self.policy(f"[allow_sources]\nmax_bytes = {self.arch.stat().st_size}")
        self.failure("describe", self.folder, *small, status=3)

    def test_policy_check_sees_every_files_storeys(self):
        path = self.policy('[scope_storeys]\nnames = ["OG", "Roof"]')[1]
        self.assertEqual(self.answer("policy", "check", path, self.folder)["matches_nothing"], ["scope_storeys: Roof"])


class Served(Project):
    def test_every_way_to_name_the_files_gives_one_answer(self):
        digest = self.query("model_summary")["digest"]
        (self.folder / "package.json").write_text("{}")
        for words, model in (
            ([self.folder], None),
            (["--model", self.arch, "--model", self.mep], None),
            ([self.arch, self.mep], ["mep.ifc", "arch.ifc"]),
            ([], "project"),
            ([], "project/arch.ifc|project/mep.ifc"),
        ):
            result = result_of(words, call("model_summary", **({"model": model} if model else {})), cwd=self.root)
            self.assertEqual(result["structuredContent"]["digest"], digest)
            self.assertNotIn("package.json", json.dumps(result))
        listed = result_of([], call("models"), cwd=self.root)["structuredContent"]["rows"]
        self.assertEqual([row["model"] for row in listed], ["project/arch.ifc", "project/mep.ifc"])
        self.assertTrue(
            result_of([], call("model_summary", model=".."), cwd=self.folder)["structuredContent"]["policy_denied"]
        )

    def test_a_changed_added_or_removed_file_is_noticed(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([BIMQ, "serve", self.folder], **pipes) as server:

            def heaters():
                print(json.dumps(call("elements_by_type", type="IfcSpaceHeater")), file=server.stdin, flush=True)
                rows = json.loads(server.stdout.readline())["result"]["structuredContent"]["rows"]
                return {row["name"] for row in rows} - {"KitchenRadiator", "OfficeRadiator"}

            self.assertEqual(heaters(), {"Vault"})
            services(secret="Loft").save(self.mep)
            self.assertEqual(heaters(), {"Loft"})
            services().save(self.folder / "more.ifc")
            self.assertEqual(heaters(), {"Loft", "Vault"})
            self.mep.unlink()
            self.assertEqual(heaters(), {"Vault"})

    def test_ask_and_verify_take_several_files(self):
        transcript = self.root / "t.json"
        script = [Calls(("elements_by_type", {"type": "IfcSpaceHeater"})), f"One is {guid('Vault')}."]
        for model in ([self.folder], ["--model", self.arch, "--model", self.mep]):
            services().save(self.mep)
            with ScriptedLlm("compatible", script) as llm:
                result = self.answer(
                    "ask", *model, "Which radiators?", *llm.options, "--transcript", transcript, env=llm.env
                )
            self.assertEqual(result["citations"][0]["source"], "mep.ifc")
            self.assertTrue(self.answer("verify", transcript)["same_model"])
            services(secret="Loft").save(self.mep)
            self.assertEqual(bimq("verify", transcript).returncode, 1)
