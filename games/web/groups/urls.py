from django.urls import include, path

from games.web.groups import membership, organiser, pages

app_name = "groups"

group_routes = [
    path("", pages.group_page, name="page"),
    path("join/", membership.join_by_link, name="join"),
    path("accept/", membership.accept, name="accept"),
    path("decline/", membership.decline, name="decline"),
    path("sit-out/", membership.sit_out, name="sit_out"),
    path("come-back/", membership.come_back, name="come_back"),
    path("leave/", membership.leave, name="leave"),
    path("start/", organiser.start, name="start"),
    path("pause/", organiser.pause, name="pause"),
    path("terms/", organiser.change_terms, name="terms"),
    path("members/add/", organiser.add_members, name="add"),
    path("members/<int:number>/remove/", organiser.remove_member, name="remove"),
    path("link/", organiser.set_link, name="link"),
    path("hand-on/", organiser.hand_on, name="hand_on"),
    path("close/", organiser.close, name="close"),
]

urlpatterns = [
    path("", pages.group_list, name="list"),
    path("new/", organiser.new_group, name="new"),
    path("<slug:group_id>/", include(group_routes)),
]
