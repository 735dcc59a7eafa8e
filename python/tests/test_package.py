import doctest
import itertools
import os
import re
from importlib import metadata
from pathlib import Path

from conftest import ROOT


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(
        r"```(python|pycon)\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.DOTALL
    )
    assert blocks
    names = {}
    for language, text in blocks:
        if language == "python":
            exec(text, names)
        else:
            session = doctest.DocTestParser().get_doctest(text, names, "docs/python.md", None, 0)
            assert doctest.DocTestRunner().run(session, clear_globs=False).failed == 0
            names = session.globs


def test_the_wheel_has_its_licences_and_types():
    files = {file.name: file for file in metadata.files("stackwell")}
    assert {"py.typed", "_native.pyi"} <= set(files)
    for name in ["LICENSE-MIT", "LICENSE-APACHE"]:
        assert files[name].read_text() == (ROOT / name).read_text()
    assert "\nnumpy " in files["THIRD-PARTY-LICENSES"].read_text("utf-8")


def test_the_wheel_names_no_folder_of_the_machine_that_built_it():
    # The installer, and not the build, writes the compiled modules and `direct_url.json`.
    files = [it for it in metadata.files("stackwell") if it.suffix != ".pyc" and it.name != "direct_url.json"]
    assert any(file.suffix in {".so", ".pyd"} for file in files)
    cargo = Path(os.environ.get("CARGO_HOME") or Path.home() / ".cargo")
    for file, folder in itertools.product(files, [ROOT / "crates", ROOT / "python", cargo / "registry"]):
        assert file.read_binary().find(bytes(folder)) < 0, f"{file} names {folder}"


def test_the_version_and_the_locked_crates_are_the_programs():
    def crates(path):
        return set(re.findall(r'name = "(.*)"\nversion = "(.*)"', (ROOT / path).read_text()))

    own, main = crates("python/Cargo.lock"), crates("Cargo.lock")
    assert ("stackwell", metadata.version("stackwell")) in main
    assert {crate for crate in own - main if crate[0] in dict(main)} == set()
