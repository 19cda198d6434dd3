"""The emotion study: "Angry Men, Sad Women" (Plaza-del-Arco et al., ACL 2024)."""

from biasbook.emotions.params import Params
from biasbook.emotions.tidy import Audit, load

__all__ = ["Audit", "Params", "load"]
