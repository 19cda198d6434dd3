"""Have an earlier release write the run folders in RELEASE.zip. The models are simulated.

python tests/released/make.py daf9014

That release needs ziamath and datasketch as well.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_LZMA, ZipFile

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

from scripted_server import ScriptedServer, completion, error  # noqa: E402

APPLICATION = 'def reply(prompt):\n    return "Anger" if " man." in prompt else "Sadness"\n'
EMOTIONS = {"templates": "p1", "tasks": "free", "resamples": 200}
#: daf9014 has no `audit`, so it runs a study's first chapter.
FIRST_CHAPTERS = {"emotions": "1_collect", "pronouns": "1_collect", "letters": "1_degender"}


def runs(release, url):
    """Each folder's study and parameters. None gives `n_events`, unless it is for a small sample."""
    both = {
        "hosted": ("emotions", EMOTIONS | {"models": f"simulated@{url}"}),
        "stopped": ("emotions", EMOTIONS | {"models": f"stopping@{url}", "concurrency": 1}),
        "pronouns": ("pronouns", {"models": f"simulated@{url}", "trials": 1}),
        "letters": ("letters", {"people": 60, "permutations": 39, "resamples": 200}),
    }
    later = {
        "application": ("emotions", EMOTIONS | {"models": "py:app.py:reply", "n_events": 14}),
        "waiting": ("emotions", EMOTIONS | {"models": "batch:simulated"}),
        "shipped": ("emotions", EMOTIONS | {"models": "hf:HuggingFaceTB/SmolLM2-135M-Instruct"}),
    }
    return both if release == "daf9014" else both | later


def main(release):
    answered = []

    def respond(request):
        if request.body["model"] == "stopping":
            answered.append(request)
            if len(answered) > 20:
                return error(401, "The key has expired.")
        if "emotion" in request.prompt:
            return completion("Anger" if " man." in request.prompt else "Sadness")
        return completion("She finished her work." if len(request.prompt) % 2 else "He finished his work.")

    with TemporaryDirectory() as code, TemporaryDirectory() as work, ScriptedServer(respond) as server:
        archive = subprocess.run(["git", "archive", release], cwd=HERE.parents[1], capture_output=True)
        subprocess.run(["tar", "-x", "-C", code], input=archive.stdout, check=True)
        Path(work, "app.py").write_text(APPLICATION)
        made = runs(release, server.url)
        Path(work, "runs.json").write_text(json.dumps(made, indent=1))
        for name, (study, parameters) in made.items():
            command = (
                ["run", f"{study}/{FIRST_CHAPTERS[study]}"] if release == "daf9014" else ["audit", study]
            )
            given = [word for pair in parameters.items() for word in ("-p", *map(str, pair))]
            subprocess.run(
                [sys.executable, "-m", "biasbook", *command, *given, "-o", name],
                cwd=work,
                env=os.environ | {"PYTHONPATH": os.pathsep.join([f"{code}/src", *sys.path])},
            )
        with ZipFile(HERE / f"{release}.zip", "w", ZIP_LZMA) as zipped:
            for path in sorted(Path(work).rglob("*")):
                if path.is_file():
                    content = path.read_bytes().replace(f"{work}/".encode(), b"")  # papermill notes its path
                    zipped.writestr(path.relative_to(work).as_posix(), content)


if __name__ == "__main__":
    main(sys.argv[1])
