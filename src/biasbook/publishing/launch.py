"""A Sphinx extension: Binder and Colab buttons, once the book knows its repository.

The theme's own buttons would open the executed page. These open the source notebook.
"""

import re
from typing import Any
from urllib.parse import quote

from biasbook.publishing import edition

GITHUB = re.compile(r"https://github\.com/([\w.-]+/[\w.-]+?)(?:\.git)?/?")


def addresses(repository: str, branch: str, notebook: str) -> dict[str, str]:
    """Where each service opens a notebook. Colab takes only GitHub's repositories."""
    path, ref = quote(notebook), quote(branch, safe="")
    if not (github := GITHUB.fullmatch(repository)):
        return {"Binder": f"https://mybinder.org/v2/git/{quote(repository, safe='')}/{ref}?labpath={path}"}
    return {
        "Binder": f"https://mybinder.org/v2/gh/{github[1]}/{ref}?labpath={path}",
        "Colab": f"https://colab.research.google.com/github/{github[1]}/blob/{quote(branch)}/{path}",
    }


def setup(app: Any) -> dict[str, bool]:
    sources = {
        one.page: f"notebooks/{one.source.parent.name}/{one.source.name}" for one in edition.chapters()
    }

    def add_buttons(app: Any, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
        options = app.config.html_theme_options
        repository = options.get("repository_url") or ""
        if page not in sources or not repository:
            return
        links = addresses(repository, options.get("repository_branch") or "main", sources[page])
        buttons = [
            {"type": "link", "text": name, "tooltip": f"Run on {name}", "icon": "fas fa-play", "url": url}
            for name, url in links.items()
        ]
        group = {
            "type": "group",
            "tooltip": "Run this chapter",
            "icon": "fas fa-rocket",
            "label": "launch-buttons",
        }
        context["header_buttons"].insert(0, group | {"buttons": buttons})

    app.connect("html-page-context", add_buttons, priority=600)  # after the theme has made its list
    return {"parallel_read_safe": True, "parallel_write_safe": True}
