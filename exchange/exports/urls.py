from django.urls import path

from exchange.exports import views

urlpatterns = [
    path("export/", views.exports, name="exports"),
    path("export/campaign.json", views.campaign_json, name="export_campaign"),
    path("export/roster.csv", views.roster_csv, name="roster_csv"),
    path("export/ledger.csv", views.ledger_csv, name="ledger_csv"),
    path("export/history.csv", views.history_csv, name="history_csv"),
    path("retainers/<uuid:retainer_id>/foundry/", views.foundry_actor, name="foundry_actor"),
    path("print/cards/", views.cards, name="print_cards"),
    path("print/party/", views.party_sheet, name="print_party"),
    path("journal/markdown/", views.journal_markdown, name="journal_markdown"),
    path("expeditions/<uuid:expedition_id>/markdown/", views.recap_markdown, name="recap_markdown"),
]
