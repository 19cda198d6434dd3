"""Parts of a source notebook, executed without a kernel."""

import ast

from biasbook.publishing import cells


def tagged(notebook, tag):
    return [cell.source for cell in notebook.cells if cell.cell_type == "code" and tag in cells.tags(cell)]


def imports_of(notebook):
    """A namespace with what the notebook imports before its analysis."""
    first = next(c.source for c in notebook.cells if c.cell_type == "code" and "Page(" in c.source)
    namespace = {}
    for statement in ast.parse(first).body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            exec(ast.unparse(statement), namespace)
    return namespace
