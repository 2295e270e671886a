import doctest
import inspect
import re
import subprocess
import sys

import raion


def test_the_guide(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    guide = (root / "docs" / "python.md").read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(guide, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0 and attempted > 30


def test_the_packages_own_example():
    failed, attempted = doctest.testmod(raion)
    assert failed == 0 and attempted > 0


def test_everything_has_a_docstring():
    for name in set(raion.__all__) - {"__version__"}:
        item = getattr(raion, name)
        members = inspect.getmembers(item) if inspect.isclass(item) else []
        for part, member in [(name, item), *members]:
            assert part.startswith("_") or member.__doc__, (name, part)


def test_the_example_learns(root):
    script = root / "src" / "python" / "examples" / "train_dobutsu.py"
    output = subprocess.check_output([sys.executable, script, "100"], text=True)
    errors = [float(rate) for rate in re.findall(r"([\d.]+)%", output)]
    assert errors[-1] < 0.9 * errors[0]
