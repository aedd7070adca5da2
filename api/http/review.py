from flask_openapi.openapi import OpenAPI

from attnio import AttnIO


def add_review(app: OpenAPI, io: AttnIO) -> None:
    pass
