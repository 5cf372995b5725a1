from http import HTTPStatus

from sandbox.server import Response

_REASONS = {
    400: "invalidArgument",
    401: "authError",
    403: "rateLimitExceeded",
    404: "notFound",
    409: "aborted",
    429: "rateLimitExceeded",
}


class ApiError(Exception):
    """An error in the shape that Google's APIs give it."""

    def __init__(self, status: int, message: str = "", reason: str = "") -> None:
        message = message or HTTPStatus(status).phrase
        detail = {
            "message": message,
            "domain": "global",
            "reason": reason or _REASONS.get(status, "backendError"),
        }
        self.response = Response.json(
            {"error": {"code": status, "message": message, "errors": [detail]}}, status
        )
