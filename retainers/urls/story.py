from django.urls import path

from retainers.views import arms, story

urlpatterns = [
    path("journal/", story.journal, name="journal"),
    path("journal/<uuid:act_id>/", story.act, name="act"),
    path("journal/<uuid:act_id>/read/", story.mark_news_read, name="mark_read"),
    path("news/", story.unread_news, name="news"),
    path("entries/new/", story.write, name="write_entry"),
    path("entries/<uuid:entry_id>/edit/", story.edit_entry, name="edit_entry"),
    path("entries/<uuid:entry_id>/remove/", story.remove_entry, name="remove_entry"),
    path("expeditions/<uuid:expedition_id>/report/", story.write, name="write_report"),
    path("fallen/", story.roll_of_the_fallen, name="memorial"),
    path("retainers/<uuid:retainer_id>/life/", story.life_story, name="life"),
    path("retainers/<uuid:retainer_id>/epitaph/", story.retainer_epitaph, name="epitaph"),
    path("employers/<uuid:employer_id>/epitaph/", story.employer_epitaph, name="employer_epitaph"),
    path("retainers/<uuid:retainer_id>/arms/", arms.redraw_retainer, name="redraw_arms"),
    path("employers/<uuid:employer_id>/arms/", arms.redraw_employer, name="redraw_employer_arms"),
]
