from fastapi import APIRouter


def replay_routes(*features: object) -> APIRouter:
    return APIRouter()
