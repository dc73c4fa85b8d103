from allauth.account import views as allauth
from django.urls import path

from campaigns.accounts import views

urlpatterns = [
    path("account/sign-in/", allauth.login, name="account_login"),
    path("account/sign-out/", allauth.logout, name="account_logout"),
    path("account/sign-up/", allauth.signup, name="account_signup"),
    path("account/disabled/", allauth.account_inactive, name="account_inactive"),
    path("account/password/", allauth.password_change, name="account_change_password"),
    path("account/password/set/", allauth.password_set, name="account_set_password"),
    path("account/link/<slug:token>/", views.sign_in_by_link, name="sign_in_by_link"),
    path("set-up/<slug:token>/", views.set_up, name="set_up"),
    path("join/<str:token>/", views.join, name="join"),
]
