from django.urls import path

from games.api import addresses, privacy, sign_in, tokens, wards

urlpatterns = [
    path("sign-in/code/", sign_in.SendCode.as_view()),
    path("sign-in/token/", sign_in.RedeemCode.as_view()),
    path("me/addresses/", addresses.Addresses.as_view()),
    path("me/addresses/confirm/", addresses.ConfirmAddress.as_view()),
    path("me/addresses/primary/", addresses.PrimaryAddress.as_view()),
    path("me/addresses/remove/", addresses.RemoveAddress.as_view()),
    path("me/seat-links/", tokens.SeatLinks.as_view()),
    path("me/sessions/", tokens.Sessions.as_view()),
    path("me/wards/", wards.Wards.as_view()),
    path("me/wards/<slug:player_id>/", wards.OneWard.as_view()),
    path("me/wards/<slug:player_id>/tokens/", wards.WardTokens.as_view()),
    path("me/wards/<slug:player_id>/address/", wards.WardAddress.as_view()),
    path("me/wards/<slug:player_id>/address/confirm/", wards.ConfirmWardAddress.as_view()),
    path("me/wards/<slug:player_id>/erase/", privacy.WardErasure.as_view()),
    path("me/export/", privacy.Export.as_view()),
    path("me/erase/", privacy.Erasure.as_view()),
]
