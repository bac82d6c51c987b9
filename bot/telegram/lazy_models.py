"""Keeps aiogram from building a validator for each of Telegram's 400 types when it is imported.

They take 100 MB and three quarters of the bot's start, and the bot uses about ten. aiogram has no setting for this, so
pydantic's `model_rebuild` is wrapped. If aiogram stops calling it that way, the bot only takes more memory.
"""

from typing import Any

from pydantic import BaseModel


def build_models_on_first_use() -> None:
    """Make aiogram's request to build a model only note the names of the types that it refers to.

    pydantic makes the same request when a model is first used, and then it is built with those names.
    """
    rebuild = vars(BaseModel)["model_rebuild"].__func__
    names: dict[str, Any] = {}

    def rebuild_when_used(model: type[BaseModel], /, _types_namespace: Any = None, **options: Any) -> Any:
        if _types_namespace and model.__module__.startswith("aiogram.types."):
            names.update(_types_namespace)
            return None
        return rebuild(model, _types_namespace=_types_namespace or names, **options)

    BaseModel.model_rebuild = classmethod(rebuild_when_used)  # type: ignore[method-assign, assignment]
