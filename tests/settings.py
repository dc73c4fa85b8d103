import atexit
import os
import shutil
import tempfile

import django

os.environ["RETINUE_DATA_DIR"] = tempfile.mkdtemp(prefix="retinue-tests-")
atexit.register(shutil.rmtree, os.environ["RETINUE_DATA_DIR"], ignore_errors=True)
for name in ("RETINUE_URL", "RETINUE_SIGNUP", "RETINUE_PORT", "EMAIL_URL"):
    os.environ.pop(name, None)
# Servers that tests start inherit this. Only a test with a mock Discord turns sending on.
os.environ["RETINUE_DISCORD_API"] = "off"

from retinue.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
REQUEST_CPU_SECONDS = 60
if django.VERSION >= (6, 1):
    MAILERS = {"default": {"BACKEND": "django.core.mail.backends.locmem.EmailBackend"}}
