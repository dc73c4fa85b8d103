from allauth.account import views as allauth
from django.contrib.auth.decorators import login_not_required, login_required
from django.urls import path, re_path

from campaigns.accounts import mail, passwords, views
from campaigns.web.once import View, once

mailing = mail.if_mail_is_sent


def renewing_the_session(view: View) -> View:
    """A repeat comes with the session that the first has ended, so it is answered beforehand."""
    return login_not_required(once(login_required(view)))


urlpatterns = [
    path("account/sign-in/", allauth.login, name="account_login"),
    path("account/sign-out/", allauth.logout, name="account_logout"),
    path("account/sign-up/", once(views.SignUpView.as_view()), name="account_signup"),
    path("account/disabled/", allauth.account_inactive, name="account_inactive"),
    path(
        "account/password/",
        renewing_the_session(passwords.ChangeView.as_view()),
        name="account_change_password",
    ),
    path(
        "account/password/set/",
        renewing_the_session(passwords.SetView.as_view()),
        name="account_set_password",
    ),
    path("account/link/<slug:token>/", views.sign_in_by_link, name="sign_in_by_link"),
    path("account/address/<str:token>/", mail.confirm_address, name="confirm_address"),
    path(
        "account/reset/",
        mailing(once(mail.AskForResetView.as_view())),
        name="account_reset_password",
    ),
    path(
        "account/reset/sent/",
        mailing(allauth.password_reset_done),
        name="account_reset_password_done",
    ),
    path(
        "account/reset/done/",
        mailing(allauth.password_reset_from_key_done),
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^account/reset/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[\w-]+)/$",
        mailing(once(passwords.ResetView.as_view())),
        name="account_reset_password_from_key",
    ),
    path("account/new/<slug:token>/", views.sign_up_by_link, name="sign_up_by_link"),
    path("set-up/<slug:token>/", views.set_up, name="set_up"),
    path("join/<str:token>/", views.join, name="join"),
]
