import gc
import os
import sys
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "retinue.settings")
application = get_wsgi_application()
import_module("retinue.servers").announce()
import_module(settings.ROOT_URLCONF)
# What is loaded by now lives as long as the worker, so the collector need not walk it again.
gc.freeze()
# A thread gives up the interpreter for each row that it reads. Beside one that is computing, it
# would then wait the default 5 ms to have it back.
sys.setswitchinterval(0.0005)

import_module("campaigns.jobs.supervisor").start_threads()
import_module("retinue.housekeeping").start_thread()
import_module("webhooks.sender").start_thread()
