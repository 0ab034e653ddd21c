"""Tournaments, merged names and copies of exports."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "tournament",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("slug", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("scoring", sa.LargeBinary(), nullable=False),
        sa.Column("options", sa.LargeBinary(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tournament"),
        sa.UniqueConstraint("slug", name="uq_tournament_slug"),
    )
    op.create_table(
        "alias",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("into_id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["into_id"], ["person.id"], name="fk_alias_into_id"),
        sa.ForeignKeyConstraint(["person_id"], ["person.id"], name="fk_alias_person_id"),
        sa.PrimaryKeyConstraint("id", name="pk_alias"),
        sa.UniqueConstraint("person_id", name="uq_alias_person_id"),
    )
    op.create_table(
        "credit",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("tournament_id", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("by", sa.Text(), nullable=False),
        sa.Column("export_id", sa.Integer(), nullable=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["export_id"], ["export.id"], name="fk_credit_export_id"),
        sa.ForeignKeyConstraint(["person_id"], ["person.id"], name="fk_credit_person_id"),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournament.id"], name="fk_credit_tournament_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_credit"),
    )
    op.create_table(
        "entrant",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("tournament_id", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("withdrawn", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["person_id"], ["person.id"], name="fk_entrant_person_id"),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournament.id"], name="fk_entrant_tournament_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_entrant"),
        sa.UniqueConstraint(
            "tournament_id", "person_id", name="uq_entrant_tournament_id_person_id"
        ),
    )
    op.create_table(
        "export_copy",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("export_id", sa.Integer(), nullable=False),
        sa.Column("tournament_id", sa.Integer(), nullable=True),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["export_id"], ["export.id"], name="fk_export_copy_export_id"),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournament.id"], name="fk_export_copy_tournament_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_export_copy"),
        sa.UniqueConstraint("export_id", name="uq_export_copy_export_id"),
    )
    op.create_table(
        "hex_result",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("level", sa.Text(), nullable=False),
        sa.Column("usual", sa.Text(), nullable=False),
        sa.Column("axis_id", sa.Integer(), nullable=True),
        sa.Column("allied_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["allied_id"], ["person.id"], name="fk_hex_result_allied_id"),
        sa.ForeignKeyConstraint(["axis_id"], ["person.id"], name="fk_hex_result_axis_id"),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name="fk_hex_result_game_id"),
        sa.PrimaryKeyConstraint("id", name="pk_hex_result"),
        sa.UniqueConstraint("game_id", name="uq_hex_result_game_id"),
    )
    op.create_table(
        "round",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("tournament_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("rule_options", sa.Text(), nullable=False),
        sa.Column("victory", sa.LargeBinary(), nullable=False),
        sa.Column("format", sa.Integer(), nullable=False),
        sa.Column("scenario", sa.LargeBinary(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournament.id"], name="fk_round_tournament_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_round"),
        sa.UniqueConstraint("tournament_id", "number", name="uq_round_tournament_id_number"),
    )
    op.create_table(
        "tournament_game",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("tournament_id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name="fk_tournament_game_game_id"),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournament.id"], name="fk_tournament_game_tournament_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_tournament_game"),
        sa.UniqueConstraint("game_id", name="uq_tournament_game_game_id"),
    )
    op.create_table(
        "pairing",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("round_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("axis_id", sa.Integer(), nullable=False),
        sa.Column("allied_id", sa.Integer(), nullable=True),
        sa.Column("game_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["allied_id"], ["person.id"], name="fk_pairing_allied_id"),
        sa.ForeignKeyConstraint(["axis_id"], ["person.id"], name="fk_pairing_axis_id"),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name="fk_pairing_game_id"),
        sa.ForeignKeyConstraint(["round_id"], ["round.id"], name="fk_pairing_round_id"),
        sa.PrimaryKeyConstraint("id", name="pk_pairing"),
        sa.UniqueConstraint("round_id", "number", name="uq_pairing_round_id_number"),
    )
