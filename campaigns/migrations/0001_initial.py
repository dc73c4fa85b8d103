import uuid

import django.contrib.auth.models
import django.contrib.auth.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaigns.models.campaign


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("system_key", models.CharField(max_length=40)),
                ("switches", models.JSONField(default=list)),
                ("house_json", models.TextField(default="{}")),
                ("calendar_json", models.TextField(default="{}")),
                ("today", models.IntegerField(default=1)),
                (
                    "loyalty_shown",
                    models.CharField(
                        choices=[
                            ("hidden", "Not at all"),
                            ("words", "In words, such as “wavering”"),
                            ("exact", "The exact score"),
                        ],
                        default="hidden",
                        max_length=10,
                    ),
                ),
                ("tracks_purses", models.BooleanField(default=False)),
                ("players_manage", models.BooleanField(default=False)),
                ("archived", models.BooleanField(default=False)),
                ("deleted", models.DateTimeField(null=True)),
                ("revision", models.BigIntegerField(default=0)),
                ("public_revision", models.BigIntegerField(default=0)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                (
                    "first_name",
                    models.CharField(blank=True, max_length=150, verbose_name="first name"),
                ),
                (
                    "last_name",
                    models.CharField(blank=True, max_length=150, verbose_name="last name"),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                ("is_operator", models.BooleanField(default=False)),
                ("times_disabled", models.PositiveIntegerField(default=0)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "abstract": False,
            },
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("owner", "owner"),
                            ("gm", "co-GM"),
                            ("player", "player"),
                            ("watcher", "the holder of a read-only link"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "live_token",
                    models.CharField(
                        default=campaigns.models.campaign.new_live_token, max_length=40, unique=True
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "read_to",
                    models.BigIntegerField(
                        default=0, help_text="The number of the last act seen as news."
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Act",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("number", models.BigIntegerField()),
                ("actor", models.CharField(max_length=150)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("day", models.IntegerField()),
                ("story", models.JSONField()),
                ("public_story", models.JSONField()),
                ("public", models.BooleanField()),
                ("words", models.TextField(help_text="The story, as a search compares it.")),
                ("public_words", models.TextField()),
                (
                    "rolled",
                    models.IntegerField(default=0, help_text="How many rolls belong to it."),
                ),
                ("undoable", models.BooleanField(default=True)),
                ("is_undo", models.BooleanField(default=False)),
                ("undone", models.BooleanField(default=False)),
                ("key", models.CharField(max_length=64)),
                ("digest", models.CharField(max_length=64)),
                ("footprint", models.JSONField()),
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
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.membership",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Place",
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
                ("large", models.BooleanField(default=False)),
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
            name="Mark",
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
                ("cause", models.CharField(max_length=40)),
                ("about", models.CharField(max_length=120)),
                ("day", models.IntegerField()),
                ("mended", models.BooleanField(default=False)),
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
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.place",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="campaign",
            name="place",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.place",
            ),
        ),
        migrations.CreateModel(
            name="Preparation",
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
                ("front", models.TextField(default="")),
                ("thread", models.TextField(default="")),
                ("locations", models.TextField(default="")),
                ("complication", models.TextField(default="")),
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
            name="Roll",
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
                (
                    "position",
                    models.IntegerField(help_text="Its place among the rolls of its act."),
                ),
                ("title", models.CharField(max_length=300)),
                ("working", models.JSONField()),
                ("by_hand", models.BooleanField()),
                ("revealed", models.BooleanField(default=False)),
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
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SignInLink",
            fields=[
                ("token_hash", models.CharField(max_length=64, primary_key=True, serialize=False)),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("sign in", "Sign In"),
                            ("sign up", "Sign Up"),
                            ("set up", "make the operator’s account"),
                        ],
                        max_length=10,
                    ),
                ),
                ("expires", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("hash", models.CharField(max_length=64, unique=True)),
                ("read_only", models.BooleanField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to="campaigns.membership",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Clock",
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
                ("key", models.CharField(default="", max_length=40)),
                ("name", models.CharField(max_length=120)),
                ("segments", models.PositiveSmallIntegerField()),
                ("filled", models.PositiveSmallIntegerField(default=0)),
                ("public", models.BooleanField(default=False)),
                (
                    "front",
                    models.BooleanField(
                        default=False, help_text="Ticks between sessions unless touched."
                    ),
                ),
                ("touched", models.BooleanField(default=False)),
                ("outcome", models.TextField(default="")),
                ("retired", models.BooleanField(default=False)),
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
                "indexes": [models.Index(fields=["campaign", "rank"], name="clock_in_order")],
            },
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("campaign", "user"), name="one_seat_each"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(
                condition=models.Q(("role", "owner")), fields=("campaign",), name="one_owner"
            ),
        ),
        migrations.AddIndex(
            model_name="act",
            index=models.Index(fields=["member", "number"], name="acts_of_a_member"),
        ),
        migrations.AddIndex(
            model_name="act",
            index=models.Index(fields=["campaign", "day", "number"], name="acts_by_day"),
        ),
        migrations.AddConstraint(
            model_name="act",
            constraint=models.UniqueConstraint(fields=("campaign", "number"), name="acts_in_order"),
        ),
        migrations.AddConstraint(
            model_name="act",
            constraint=models.UniqueConstraint(fields=("member", "key"), name="key_spent_once"),
        ),
        migrations.AddIndex(
            model_name="place",
            index=models.Index(fields=["campaign", "rank"], name="place_in_order"),
        ),
        migrations.AddIndex(
            model_name="mark",
            index=models.Index(fields=["campaign", "rank"], name="mark_in_order"),
        ),
        migrations.AddIndex(
            model_name="preparation",
            index=models.Index(fields=["campaign", "rank"], name="preparation_in_order"),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(fields=["campaign", "rank"], name="roll_in_order"),
        ),
    ]
