"""Settings. What an operator may change comes from the environment: see docs/running.md."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import django
import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from retinue import network
from retinue.mail_sender import as_mailer, default_sender
from retinue.secret_key import stored_secret_key
from rules import limits

env = environ.Env()


def _whole_number(name: str, default: int) -> int:
    typed = env(name, default="").strip() or str(default)
    if not typed.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {typed!r}.")
    return int(typed)


_package = Path(__file__).parent
ASSETS_DIR = _package if (_package / "static").is_dir() else _package.parent
"""Holds static/ and templates/: the top of a checkout, or this package once it is installed."""

DATA_DIR = Path(env("RETINUE_DATA_DIR", default="") or user_data_path("retinue")).expanduser()
DATA_DIR = DATA_DIR.resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
SECRET_KEY = env("RETINUE_SECRET_KEY", default="") or stored_secret_key(DATA_DIR)
DEBUG = env.bool("RETINUE_DEBUG", default=False)
PORT = _whole_number("RETINUE_PORT", 8000)

SIGNUP = env("RETINUE_SIGNUP", default="invite")
if SIGNUP not in {"invite", "open"}:
    raise ImproperlyConfigured(f"RETINUE_SIGNUP must be invite or open, not {SIGNUP!r}.")

BACKUPS = _whole_number("RETINUE_BACKUPS", 7)
MAX_CAMPAIGNS = _whole_number("RETINUE_MAX_CAMPAIGNS", 50)
MAX_LINKS = _whole_number("RETINUE_MAX_LINKS", 500)
MAX_TOKENS = _whole_number("RETINUE_MAX_TOKENS", 20)

PUBLIC_URL = env("RETINUE_URL", default="").rstrip("/")
ALLOWED_HOSTS = network.own_hosts()
if PUBLIC_URL:
    _url = urlsplit(PUBLIC_URL)
    if _url.scheme not in {"http", "https"} or not _url.hostname or _url.path:
        raise ImproperlyConfigured(
            f"RETINUE_URL must look like https://retinue.example.org, not {PUBLIC_URL!r}."
        )
    ALLOWED_HOSTS.append(network.as_host(_url.hostname))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = _url.netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains, and preloading, bind other sites: that is not for one app to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    ALLOWED_HOSTS += network.home_names()
ALLAUTH_TRUSTED_PROXY_COUNT = _whole_number("RETINUE_PROXIES", 0)

SENDS_MAIL = bool(env("EMAIL_URL", default=""))
if SENDS_MAIL:
    _mail = env.email_url("EMAIL_URL") | {"EMAIL_TIMEOUT": 10}
    if django.VERSION >= (6, 1):
        MAILERS = {"default": as_mailer(_mail)}
    else:
        globals().update(_mail)
    DEFAULT_FROM_EMAIL = env("RETINUE_MAIL_FROM", default="") or default_sender(
        urlsplit(PUBLIC_URL).hostname or "", _mail["EMAIL_HOST_USER"] or ""
    )

DISCORD_API = env("RETINUE_DISCORD_API", default="").rstrip("/") or "https://discord.com/api/v10"
"""Where webhooks' requests go. Empty if the operator has turned them off."""
if DISCORD_API == "off":
    DISCORD_API = ""
elif not re.fullmatch(r"https?://[^\s/?#@]+(/[^\s?#]*)?", DISCORD_API):
    raise ImproperlyConfigured(
        "RETINUE_DISCORD_API must be off, or look like https://discord.com/api/v10."
    )

THREADS = 8
"""Per worker, for requests. A busy campaign takes two. On PostgreSQL each keeps a connection."""
REQUEST_CPU_SECONDS = 0.2
"""An export that needs more than this is handed to a job."""
QUEUE_WAIT = 10.0
"""Seconds for which a write waits behind its campaign's others, before it is told to try again."""
LOCK_WAIT = 5.0
"""The same for a lock that something else holds, such as another worker or a command."""

if _database_url := env("DATABASE_URL", default=""):
    _database = env.db_url_config(_database_url)
else:
    _database = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "retinue.sqlite3"}
# A worker's few threads last as long as it does, so each keeps a connection. A pool would add only
# its back-off, which delays recovery from an outage.
_database["CONN_MAX_AGE"] = None
if _database["ENGINE"].endswith("sqlite3"):
    _database["OPTIONS"] = {
        # A transaction that read first could not wait for the write lock, and would fail.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        # What was acknowledged must outlast a power cut. The last of these is for macOS.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    }
    CAMPAIGN_LOCKS_DIR = Path(_database["NAME"]).parent / "locks"
else:
    _database["CONN_HEALTH_CHECKS"] = True
    _options = _database.setdefault("OPTIONS", {})
    _options.setdefault("connect_timeout", 5)
    # Planning a small query takes longer than running it, so the server keeps the plans.
    _options["server_side_binding"] = env.parse_value(_options.get("server_side_binding", 1), bool)
    _options.setdefault("prepare_threshold", 2)
    _options.setdefault("application_name", "retinue")
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CACHES = {
    # Sign-in limits count in this cache, so every process must share it.
    "default": {"BACKEND": "django.core.cache.backends.db.DatabaseCache", "LOCATION": "cache"},
    "requests": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "requests",
        "TIMEOUT": 120,
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    },
    # Within the process, so that a new release starts with none of the old one's pages.
    "pages": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "TIMEOUT": 600,
        "OPTIONS": {"MAX_ENTRIES": 100},
    },
}

INSTALLED_APPS = [
    "retinue",
    "webhooks",
    "retainers",
    "expeditions",
    "campaigns",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "django_htmx",
]

MIDDLEWARE = [
    "campaigns.web.live.live_check",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "campaigns.web.compression.GZipPagesMiddleware",
    "retinue.api.errors.JsonErrorsMiddleware",
    "csp.middleware.CSPMiddleware",
    "retinue.hosts.explain_refused_host",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "campaigns.web.sizes.SizeLimitMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaigns.web.try_again.BusyMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

ROOT_URLCONF = "retinue.urls"
WSGI_APPLICATION = "retinue.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,  # For the widgets of django.forms.
        "OPTIONS": {
            "environment": "retinue.templating.environment",
            "context_processors": ["django.contrib.messages.context_processors.messages"],
        },
    }
]
FORM_RENDERER = "retinue.templating.FormRenderer"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATIC_ROOT.mkdir(exist_ok=True)
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "retinue.static_files.StaticFilesStorage"}}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

DATA_UPLOAD_MAX_NUMBER_FIELDS = limits.FORM_FIELDS
DATA_UPLOAD_MAX_MEMORY_SIZE = 6 * 2**20

AUTH_USER_MODEL = "campaigns.User"
AUTHENTICATION_BACKENDS = ["campaigns.accounts.backend.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
CSRF_FAILURE_VIEW = "campaigns.accounts.views.csrf_failure"
SESSION_COOKIE_AGE = 90 * 24 * 3600
ACCOUNT_ADAPTER = "campaigns.accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {"login": "campaigns.accounts.forms.LoginForm"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Retinue: "
ACCOUNT_RATE_LIMITS = {"join_table": "10/m/user"}
ACCOUNT_SESSION_REMEMBER = True

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "loggers": {
        name: {"handlers": ["stderr"], "level": "ERROR"}
        for name in ("django", "campaigns", "webhooks", "retinue")
    },
}
