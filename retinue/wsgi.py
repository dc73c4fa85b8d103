import gc
import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "retinue.settings")
application = get_wsgi_application()

# What is loaded by now lives as long as the worker, so the collector need not walk it again.
gc.freeze()
