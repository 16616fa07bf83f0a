"""The games as PettingZoo environments."""

from importlib.util import find_spec

if find_spec("pettingzoo") is None:
    raise ModuleNotFoundError("kozyr.env needs the extra env: pip install '.[env]'")

from kozyr.env.bot import as_bot
from kozyr.env.environment import env

__all__ = ["as_bot", "env"]
