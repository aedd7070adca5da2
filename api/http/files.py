from flask_openapi.openapi import OpenAPI

from attnio import AttnIO


def add_files(app: OpenAPI, io: AttnIO) -> None:
    pass
