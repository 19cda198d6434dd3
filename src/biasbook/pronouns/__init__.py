"""The pronoun study: "Inclusive on the Surface, Stereotyped Underneath" (anonymous ACL submission)."""

from biasbook.pronouns.params import Params
from biasbook.pronouns.tidy import Audit, load

__all__ = ["Audit", "Params", "load"]
