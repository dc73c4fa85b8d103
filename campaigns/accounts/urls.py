from allauth.account import views as allauth
from django.urls import path, re_path

from campaigns.accounts import views

mailing = views.if_mail_is_sent

urlpatterns = [
    path("account/sign-in/", allauth.login, name="account_login"),
    path("account/sign-out/", allauth.logout, name="account_logout"),
    path("account/sign-up/", allauth.signup, name="account_signup"),
    path("account/disabled/", allauth.account_inactive, name="account_inactive"),
    path("account/password/", allauth.password_change, name="account_change_password"),
    path("account/password/set/", allauth.password_set, name="account_set_password"),
    path("account/link/<slug:token>/", views.sign_in_by_link, name="sign_in_by_link"),
    path("account/reset/", mailing(allauth.password_reset), name="account_reset_password"),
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
        mailing(allauth.password_reset_from_key),
        name="account_reset_password_from_key",
    ),
    path("account/new/<slug:token>/", views.sign_up_by_link, name="sign_up_by_link"),
    path("set-up/<slug:token>/", views.set_up, name="set_up"),
    path("join/<str:token>/", views.join, name="join"),
]
