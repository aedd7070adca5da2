"""The one model that chat clients see, whichever ranker and generator are behind it."""

from time import time
from typing import Literal

from pydantic import BaseModel

from attnio import NotFoundError

MODEL = "attnio"


class ChatModel(BaseModel):
    id: str
    object: Literal["model"] = "model"
    created: int
    owned_by: str


class ChatModels(BaseModel):
    object: Literal["list"] = "list"
    data: list[ChatModel]

    def named(self, name: str) -> ChatModel:
        for model in self.data:
            if model.id == name:
                return model
        raise NotFoundError(f"No model is named {name!r:.100}. This server's model is {MODEL!r}.")


MODELS = ChatModels(data=[ChatModel(id=MODEL, created=int(time()), owned_by=MODEL)])
