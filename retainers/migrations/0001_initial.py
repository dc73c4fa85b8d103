import fractions
import uuid

import django.db.models.deletion
from django.db import migrations, models

import retainers.models.fraction_field


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Employer",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "rank",
                    models.BigIntegerField(
                        default=0, help_text="The order in which rows were added."
                    ),
                ),
                ("voided", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=120)),
                ("is_party", models.BooleanField(default=False)),
                ("sheet", models.JSONField()),
                ("purse", models.BigIntegerField(default=0)),
                (
                    "pays_evenly",
                    models.BooleanField(
                        default=False,
                        help_text="For the party: the characters pay its bills, and not the fund.",
                    ),
                ),
                ("away", models.BooleanField(default=False)),
                (
                    "fate",
                    models.CharField(
                        default="", help_text="Empty, died or retired.", max_length=10
                    ),
                ),
                ("fate_day", models.IntegerField(null=True)),
                (
                    "company",
                    models.JSONField(
                        default=dict, help_text="Kept for the rules, in a game that has them."
                    ),
                ),
                ("gm_notes", models.TextField(default="")),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Engagement",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "rank",
                    models.BigIntegerField(
                        default=0, help_text="The order in which rows were added."
                    ),
                ),
                ("voided", models.BooleanField(default=False)),
                ("began", models.IntegerField()),
                ("ended", models.IntegerField(null=True)),
                (
                    "ending",
                    models.CharField(
                        default="", help_text="In the past tense: quit.", max_length=40
                    ),
                ),
                ("ending_note", models.CharField(default="", max_length=120)),
                ("wage", models.BigIntegerField()),
                ("per", models.CharField(max_length=10)),
                (
                    "share",
                    retainers.models.fraction_field.FractionField(default=fractions.Fraction),
                ),
                ("from_cut", models.BooleanField()),
                ("upkeep", models.BigIntegerField()),
                ("payday", models.CharField(max_length=10)),
                ("autopay", models.BooleanField()),
                (
                    "pay_percent",
                    models.IntegerField(default=100, help_text="Of the wage, as in wartime."),
                ),
                ("timeline", models.JSONField(help_text="A list of `rules.wages.Stretch`.")),
                ("wages_posted", models.BigIntegerField(default=0)),
                ("upkeep_posted", models.BigIntegerField(default=0)),
                (
                    "owed",
                    models.BigIntegerField(default=0, help_text="Below zero when paid ahead."),
                ),
                ("earned", models.BigIntegerField(default=0)),
                ("paid", models.BigIntegerField(default=0)),
                (
                    "due",
                    models.BigIntegerField(
                        default=0, help_text="The part of `owed` whose payday has come."
                    ),
                ),
                ("due_since", models.IntegerField(null=True)),
                ("late", models.BooleanField(default=False)),
                (
                    "basis",
                    models.JSONField(
                        help_text="The starting scores that the leader's sheet last implied."
                    ),
                ),
                ("generous", models.BooleanField(default=False)),
                ("aggrieved", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "employer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="retainers.employer",
                    ),
                ),
                (
                    "leader",
                    models.ForeignKey(
                        help_text="Whose CHA and slot are used: the employer, or a character for the party.",
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="retainers.employer",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Expedition",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "rank",
                    models.BigIntegerField(
                        default=0, help_text="The order in which rows were added."
                    ),
                ),
                ("voided", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=120)),
                ("began", models.IntegerField()),
                ("ended", models.IntegerField(null=True)),
                ("coins", models.BigIntegerField(default=0)),
                (
                    "valuables",
                    models.JSONField(
                        default=list, help_text="Name, worth, and the id of any taker."
                    ),
                ),
                ("held_back", models.BigIntegerField(default=0)),
                (
                    "xp_options",
                    models.JSONField(default=dict, help_text="As typed into the system's blanks."),
                ),
                (
                    "hazard",
                    models.IntegerField(
                        default=100, help_text="The percentage of wages for its days."
                    ),
                ),
                ("to_the_fund", models.BigIntegerField(default=0)),
                (
                    "working",
                    models.JSONField(
                        default=list, help_text="How the treasure and the XP were divided."
                    ),
                ),
                ("amendments", models.IntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "place",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.place",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Retainer",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "rank",
                    models.BigIntegerField(
                        default=0, help_text="The order in which rows were added."
                    ),
                ),
                ("voided", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=120)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("retainer", "Retainer"),
                            ("hireling", "Hireling"),
                            ("mercenary", "Mercenary"),
                            ("animal", "Animal"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("candidate", "Candidate"),
                            ("passed over", "Passed Over"),
                            ("serving", "Serving"),
                            ("on leave", "On Leave"),
                            ("gone", "Gone"),
                            ("dead", "Dead"),
                            ("stepped up", "Stepped Up"),
                        ],
                        default="candidate",
                        max_length=20,
                    ),
                ),
                ("revealed", models.BooleanField(default=False)),
                ("heads", models.PositiveIntegerField(default=1)),
                (
                    "absence",
                    models.CharField(
                        default="",
                        help_text="Why one who serves is not with the party: fled.",
                        max_length=40,
                    ),
                ),
                ("fills_slot", models.BooleanField()),
                ("takes_share", models.BooleanField()),
                ("earns_xp", models.BooleanField()),
                ("makes_checks", models.BooleanField()),
                ("sheet", models.JSONField()),
                ("hp", models.IntegerField()),
                ("gear", models.TextField(default="")),
                ("character", models.TextField(default="")),
                ("notes", models.TextField(default="")),
                ("gm_notes", models.TextField(default="")),
                ("goal", models.TextField(default="")),
                ("fear", models.TextField(default="")),
                ("tie", models.TextField(default="")),
                (
                    "fight",
                    models.JSONField(
                        default=dict, help_text="A group's latest: day, strength and passes."
                    ),
                ),
                ("scores", models.JSONField(default=dict)),
                (
                    "trail",
                    models.JSONField(default=list, help_text="The first score's last few values."),
                ),
                (
                    "shown_score",
                    models.CharField(
                        default="", help_text="As much of it as players are told.", max_length=400
                    ),
                ),
                ("asks", models.JSONField(default=dict)),
                (
                    "starts",
                    models.JSONField(
                        default=dict, help_text="The scores that a candidate would bring."
                    ),
                ),
                ("last_offer", models.JSONField(default=dict)),
                (
                    "stance",
                    models.CharField(default="", help_text="On the last offer.", max_length=20),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "engagement",
                    models.ForeignKey(
                        help_text="The latest.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="retainers.engagement",
                    ),
                ),
                (
                    "place",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.place",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "rank",
                    models.BigIntegerField(
                        default=0, help_text="The order in which rows were added."
                    ),
                ),
                ("voided", models.BooleanField(default=False)),
                ("went", models.BooleanField(default=True)),
                ("died_on", models.IntegerField(null=True)),
                (
                    "share",
                    retainers.models.fraction_field.FractionField(default=fractions.Fraction),
                ),
                ("to_kin", models.BooleanField(default=False)),
                (
                    "coins",
                    models.BigIntegerField(
                        default=0, help_text="Their share, less what they took in kind."
                    ),
                ),
                ("in_kind", models.BigIntegerField(default=0)),
                ("bonus", models.BigIntegerField(default=0)),
                ("wages", models.BigIntegerField(default=0)),
                ("upkeep", models.BigIntegerField(default=0)),
                ("fee", models.BigIntegerField(default=0)),
                ("merits", models.JSONField(default=list)),
                ("sheet_before", models.JSONField(default=dict)),
                ("xp", models.BigIntegerField(default=0)),
                (
                    "level",
                    models.IntegerField(help_text="The level reached, if one was.", null=True),
                ),
                (
                    "hit_points",
                    models.JSONField(
                        default=dict, help_text="What was rolled for each level gained."
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "employer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="retainers.employer",
                    ),
                ),
                (
                    "engagement",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="retainers.engagement",
                    ),
                ),
                (
                    "expedition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="retainers.expedition",
                    ),
                ),
                (
                    "roll",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.roll",
                    ),
                ),
                (
                    "retainer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="retainers.retainer",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.IntegerField()),
                ("kind", models.CharField(max_length=20)),
                ("amount", models.BigIntegerField()),
                ("memo", models.CharField(default="", max_length=300)),
                (
                    "outsider",
                    models.CharField(
                        default="", help_text="A side that has no books.", max_length=200
                    ),
                ),
                ("purse_after", models.BigIntegerField()),
                ("payee_purse_after", models.BigIntegerField(null=True)),
                ("owed_after", models.BigIntegerField(null=True)),
                (
                    "act",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.act",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "employer",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="retainers.employer",
                    ),
                ),
                (
                    "engagement",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="retainers.engagement",
                    ),
                ),
                (
                    "payee",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="retainers.employer",
                    ),
                ),
                (
                    "retainer",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="retainers.retainer",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="engagement",
            name="retainer",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="retainers.retainer",
            ),
        ),
        migrations.AddField(
            model_name="employer",
            name="was",
            field=models.ForeignKey(
                help_text="Before stepping up.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="retainers.retainer",
            ),
        ),
        migrations.CreateModel(
            name="Ruling",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "rank",
                    models.BigIntegerField(
                        default=0, help_text="The order in which rows were added."
                    ),
                ),
                ("voided", models.BooleanField(default=False)),
                ("day", models.IntegerField()),
                ("topic", models.CharField(max_length=40)),
                ("text", models.TextField()),
                ("answers", models.JSONField()),
                ("open", models.BooleanField(default=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "engagement",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="retainers.engagement",
                    ),
                ),
                (
                    "place",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.place",
                    ),
                ),
                (
                    "retainer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="retainers.retainer",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ScoreEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.IntegerField()),
                ("track", models.CharField(max_length=40)),
                ("change", models.IntegerField()),
                ("score", models.IntegerField()),
                ("opening", models.BooleanField(default=False)),
                ("at_limit", models.BooleanField(default=False)),
                ("reason", models.CharField(max_length=300)),
                (
                    "act",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.act",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "retainer",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="retainers.retainer",
                    ),
                ),
                (
                    "roll",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.roll",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Watch",
            fields=[
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="campaigns.membership",
                    ),
                ),
                (
                    "employer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="retainers.employer",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "employer",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="retainers.employer",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.membership",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="expedition",
            index=models.Index(fields=["campaign", "rank"], name="expedition_in_order"),
        ),
        migrations.AddIndex(
            model_name="retainer",
            index=models.Index(fields=["campaign", "rank"], name="retainer_in_order"),
        ),
        migrations.AddIndex(
            model_name="participant",
            index=models.Index(fields=["campaign", "rank"], name="participant_in_order"),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.CheckConstraint(
                condition=models.Q(("employer", None), ("retainer", None), _connector="XOR"),
                name="one_person_each",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["campaign", "id"], name="ledger"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["campaign", "kind", "day", "id"], name="ledger_by_kind"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["campaign", "day", "id"], name="ledger_by_day"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["employer", "id"], name="ledger_by_employer"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["retainer", "id"], name="ledger_by_retainer"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("payee__isnull", False)),
                fields=["payee", "id"],
                name="ledger_by_payee",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(("amount__gt", 0)), name="entry_above_zero"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("kind", "wage"), ("retainer__isnull", False)),
                    models.Q(("kind", "upkeep"), ("retainer__isnull", False)),
                    models.Q(("kind", "fee"), ("retainer__isnull", False)),
                    models.Q(("kind", "fee_back"), ("retainer__isnull", False)),
                    models.Q(("kind", "unearned"), ("retainer__isnull", False)),
                    models.Q(("kind", "forgiven"), ("retainer__isnull", False)),
                    models.Q(("kind", "payment"), ("retainer__isnull", False)),
                    models.Q(("kind", "repayment"), ("retainer__isnull", False)),
                    models.Q(("kind", "bonus"), ("retainer__isnull", False)),
                    models.Q(("kind", "bonus_back"), ("retainer__isnull", False)),
                    models.Q(("kind", "gear"), ("retainer__isnull", False)),
                    models.Q(("kind", "wergild"), models.Q(("outsider", ""), _negated=True)),
                    models.Q(("kind", "share"), models.Q(("outsider", ""), _negated=True)),
                    models.Q(
                        ("kind", "retainer_share"),
                        models.Q(("outsider", ""), _negated=True),
                        ("retainer__isnull", False),
                    ),
                    models.Q(("kind", "share_back"), models.Q(("outsider", ""), _negated=True)),
                    models.Q(
                        ("kind", "retainer_share_back"),
                        ("retainer__isnull", False),
                        models.Q(("outsider", ""), _negated=True),
                    ),
                    models.Q(("kind", "transfer"), ("payee__isnull", False)),
                    models.Q(("kind", "income"), models.Q(("outsider", ""), _negated=True)),
                    models.Q(("kind", "correction"), models.Q(("outsider", ""), _negated=True)),
                    models.Q(("kind", "expense"), models.Q(("outsider", ""), _negated=True)),
                    _connector="OR",
                ),
                name="entry_names_both_sides",
            ),
        ),
        migrations.AddIndex(
            model_name="engagement",
            index=models.Index(fields=["campaign", "rank"], name="engagement_in_order"),
        ),
        migrations.AddIndex(
            model_name="employer",
            index=models.Index(fields=["campaign", "rank"], name="employer_in_order"),
        ),
        migrations.AddIndex(
            model_name="ruling",
            index=models.Index(fields=["campaign", "rank"], name="ruling_in_order"),
        ),
        migrations.AddIndex(
            model_name="ruling",
            index=models.Index(
                condition=models.Q(("open", True), ("voided", False)),
                fields=["campaign", "rank"],
                name="open_rulings",
            ),
        ),
        migrations.AddIndex(
            model_name="scoreevent",
            index=models.Index(fields=["retainer", "track", "id"], name="history_of_a_score"),
        ),
        migrations.AddIndex(
            model_name="scoreevent",
            index=models.Index(fields=["campaign", "id"], name="scores_of_a_campaign"),
        ),
    ]
