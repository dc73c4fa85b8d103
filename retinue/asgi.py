from retinue import wsgi
from retinue.front.app import Front

application = Front(wsgi.application)
