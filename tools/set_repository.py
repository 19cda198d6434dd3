"""Tell the book and its notebooks where the sources are: `python tools/set_repository.py ADDRESS [BRANCH]`.

The pages then get Binder and Colab buttons, and a notebook on Colab installs biasbook from there.
"""

import argparse
import re
from pathlib import Path

from biasbook.publishing import cells


def set_repository(root: Path, address: str, branch: str) -> None:
    config = root / "_config.yml"
    line = f'repository: {{url: "{address}", branch: "{branch}"}}'
    text = re.sub(r"(?m)^repository:.*", line, config.read_text(encoding="utf-8"))
    config.write_text(text, encoding="utf-8", newline="\n")
    for path in root.glob("notebooks/*/*.ipynb"):
        notebook = cells.read(path)
        for cell in notebook.cells:
            if cells.SETUP in cells.tags(cell):
                cell.source = re.sub(
                    r"(?m)^repository = .*", f'repository = "{address}@{branch}"', cell.source
                )
        cells.write(notebook, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address", help="The repository's https address.")
    parser.add_argument("branch", nargs="?", default="main")
    options = parser.parse_args()
    if not re.fullmatch(r"https://[\w.:/~-]+", options.address) or not re.fullmatch(
        r"[\w./-]+", options.branch
    ):
        parser.error("give an https address with no user name or token in it, and a branch's name")
    set_repository(Path(__file__).parents[1], options.address.rstrip("/"), options.branch)
    print("Commit _config.yml and notebooks/, and build the book.")


if __name__ == "__main__":
    main()
