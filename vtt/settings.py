"""Django's settings. Nothing here needs editing: docs/hosting.md lists the environment variables."""

import sys
from datetime import timedelta
from ipaddress import ip_address
from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from vtt.site import addresses, environment, folders

DATA_DIR = folders.data_folder()
SECRET_KEY = environment.text("HEXFRONT_SECRET_KEY") or folders.secret_key(DATA_DIR)
DEBUG = False
# Resting a large party sends a field for each damaged part of each machine.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "servestatic",
    "channels",
    "axes",
    "combat",
    "vtt.accounts",
    "vtt.campaigns",
    "vtt.drawings",
    "vtt.imports",
    "vtt.jobs",
    "vtt.live",
    "vtt.maps",
    "vtt.pages",
    "vtt.tables",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "vtt.site.assets.AssetMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "vtt.access.middleware.SignInMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "vtt.pages.urls"
ASGI_APPLICATION = "vtt.asgi.application"

_LOADERS: list[object] = [
    f"django.template.loaders.{name}.Loader" for name in ("filesystem", "app_directories")
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [folders.TEMPLATES],
        "OPTIONS": {
            "loaders": _LOADERS
            if environment.text("HEXFRONT_RELOAD_TEMPLATES")
            else [("django.template.loaders.cached.Loader", _LOADERS)],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
USE_I18N = False
TIME_ZONE = "UTC"

# Storage

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CHANNEL_LAYERS = {"default": environment.channel_layer()}
MEDIA_ROOT = DATA_DIR / "uploads"
CAMPAIGN_QUOTA = int(environment.positive("HEXFRONT_CAMPAIGN_QUOTA_MB", 1000) * 2**20)
SEAT_QUOTA = int(environment.positive("HEXFRONT_SEAT_QUOTA_MB", 10) * 2**20)
DAILY_BACKUPS = environment.count("HEXFRONT_DAILY_BACKUPS", 3)

STATIC_URL = "/static/"
STATICFILES_DIRS = [(name, folders.STATIC / name) for name in ("dist", "public")]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "vtt.site.assets.VersionedStorage"},
}
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_AUTOREFRESH = True
SERVESTATIC_MAX_AGE = 0

# Addresses

_public_url = environment.text("HEXFRONT_PUBLIC_URL")
PUBLIC_URL = _public_url and addresses.origin_of(_public_url, "--public-url (HEXFRONT_PUBLIC_URL)")
CSRF_TRUSTED_ORIGINS = [
    addresses.origin_of(url, "HEXFRONT_ORIGINS")
    for url in [PUBLIC_URL, *environment.text("HEXFRONT_ORIGINS").split(",")]
    if url.strip()
]
_host = environment.text("HEXFRONT_HOST") or "127.0.0.1"
_names = [urlsplit(origin).hostname or "" for origin in CSRF_TRUSTED_ORIGINS]
# On a LAN a machine goes by names that it cannot know.
ALLOWED_HOSTS = (
    [addresses.bracketed(name) for name in ("localhost", "127.0.0.1", "::1", _host, *_names)]
    if PUBLIC_URL or ip_address(_host).is_loopback
    else ["*"]
)
# With a public URL, these peers are believed when they say whose request they pass on.
PROXIES = environment.networks("HEXFRONT_PROXIES", f"127.0.0.1,::1,{_host}")

# Accounts

LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator", "OPTIONS": options}
    for name, options in (
        ("MinimumLength", {"min_length": 10}),
        ("CommonPassword", {}),
        ("UserAttributeSimilarity", {}),
    )
]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
# Both together: by name alone anyone could shut a GM out, and a household shares one address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "vtt.access.proxies.visitor_address"
AXES_USERNAME_CALLABLE = "vtt.pages.accounts.forms.name_tried"
AXES_LOCKOUT_CALLABLE = "vtt.pages.accounts.views.locked_out"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True

# Guards

COMMAND_RATE = environment.positive("HEXFRONT_COMMAND_RATE", 20)
# On Windows the event loop can watch 512 sockets, and fails beyond that.
MAX_SOCKETS = int(environment.positive("HEXFRONT_MAX_SOCKETS", 400 if sys.platform == "win32" else 5000))
MAX_REQUEST_BYTES = 32 * 2**20

# A link is its holder's password, so no other site may see it. "no-referrer" would break CSRF's Origin check.
SECURE_REFERRER_POLICY = "same-origin"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "font-src": [SELF],
        "connect-src": [SELF],
        "img-src": [SELF, "data:", "blob:"],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}
if PUBLIC_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
else:
    # Browsers ignore this header on a LAN's plain HTTP, and log an error about it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None
SILENCED_SYSTEM_CHECKS = [
    "security.W008",  # Whatever ends TLS redirects to it. Here that would loop behind some tunnels.
    "security.W005",  # HSTS for subdomains, and
    "security.W021",  # its preloading, bind a whole domain, which is not a tabletop's to decide.
]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacting": {"()": "vtt.site.logs.RedactingFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "redacting"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # While Redis is away this would log a traceback every second. vtt.live.pubsub says it once.
        "channels_redis": {"level": "CRITICAL"},
        "vtt": {"level": "INFO" if environment.text("HEXFRONT_VERBOSE") else "WARNING"},
    },
}
