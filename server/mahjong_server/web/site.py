from fastapi import FastAPI


def add_site(app: FastAPI, **features: object) -> None:
    pass
