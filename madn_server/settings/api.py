"""The REST API and its OpenAPI document."""

from corsheaders.defaults import default_headers

from madn_server.settings.environment import choice

MADN_MAX_REQUEST_BYTES = 16 * 1024
MADN_WEBHOOK_TARGETS = choice("MADN_WEBHOOK_TARGETS", "public", "any")

# Any site may call the API, since only a token signs a request and cookies are never sent.
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_HEADERS = [*default_headers, "idempotency-key", "if-none-match"]
CORS_EXPOSE_HEADERS = ["ETag", "Location", "Retry-After"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["games.api.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["games.api.parsers.BoundedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "games.api.parsers.AlwaysJSON",
    "DEFAULT_PAGINATION_CLASS": "games.api.pagination.NewestFirst",
    "DEFAULT_THROTTLE_CLASSES": ["games.api.throttling.RequestThrottle"],
    "DEFAULT_SCHEMA_CLASS": "games.api.schema.Schema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "games.api.problems.handle_exception",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "madn-server",
    "DESCRIPTION": (
        "Play *Mensch ärgere Dich nicht – Das Kartenspiel* over days.\n\n"
        "Send `Authorization: Bearer TOKEN`. Errors are RFC 9457 problem documents with a stable "
        "`code`; each route lists its own. Lists are paged by following `next`. An account may "
        "make 1,200 requests a minute; after a 429, wait for `Retry-After` seconds."
    ),
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_ADD_EXPLICIT_BLANK_NULL_CHOICE": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "ENUM_SUFFIX": "",
    "ENUM_NAME_OVERRIDES": {
        "Card": "games.engine.cards.Card",
        "GameStatus": "games.models.Game.Status",
        "PauseReason": "games.models.Pause.Reason",
        "ReportReason": "games.models.Report.Reason",
        "SeatStatus": "games.models.Seat.Status",
    },
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}
