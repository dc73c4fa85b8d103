from allauth.account.auth_backends import AuthenticationBackend
from django.db.models import QuerySet

from campaigns.models import User
from campaigns.prepared import prepared


@prepared
def _active_users(pk: int) -> QuerySet[User]:
    return User.objects.filter(pk=pk, is_active=True)


class Backend(AuthenticationBackend):  # type: ignore[misc]
    """allauth's backend, with the query that every request runs prepared."""

    def get_user(self, user_id: int) -> User | None:
        return next(iter(_active_users(user_id)), None)
