from flask_openapi.openapi import OpenAPI

from attnio import AttnIO


def add_feedback(app: OpenAPI, io: AttnIO) -> None:
    pass
