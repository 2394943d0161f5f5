"""A rule set as a client presents it: what a host may choose, and the rules with examples."""

from pydantic import Field

from mahjong_engine.table import BOT_LEVELS, TableGame
from mahjong_engine.table.options import Value
from mahjong_protocol.message import Message
from mahjong_protocol.table_aids import EMOTES, Switches


class OptionChoice(Message):
    value: Value
    label: str


class TableOption(Message):
    key: str
    label: str
    default: Value
    choices: list[OptionChoice]


class TablePreset(Message):
    key: str
    label: str
    description: str
    values: dict[str, Value] = Field(description="The options that it sets.")


class SwitchLabel(Message):
    key: str
    label: str
    description: str


class EmoteLabel(Message):
    key: str
    text: str


class TileExample(Message):
    caption: str
    groups: list[list[str]] = Field(description="Each group's tiles lie side by side.")
    gold: str | None = Field(description="The face that is a Gold in this example.")


class RulesSection(Message):
    heading: str
    lines: list[str]
    examples: list[TileExample]


class TableRules(Message):
    game: str
    title: str
    summary: str
    options: list[TableOption]
    presets: list[TablePreset]
    quick_play: list[TablePreset] = Field(description="For a game against bots. Never empty.")
    bot_levels: list[OptionChoice]
    switches: list[SwitchLabel]
    emotes: list[EmoteLabel]
    reference: list[RulesSection]


SWITCH_LABELS = [
    SwitchLabel(key=key, label=field.title or key, description=field.description or "")
    for key, field in Switches.model_fields.items()
]


def rules_of(game: TableGame) -> TableRules:
    summary, notes = game.reference[0].lines[0], game.rules.preset_notes
    presets = [
        TablePreset(key=key, label=label, description=notes[key], values=dict(values))
        for key, label, values in game.presets
    ]
    standard = TablePreset(key="standard", label="Standard", description=summary, values={})
    return TableRules(
        game=game.name,
        title=game.title,
        summary=summary,
        options=[
            TableOption(
                key=key,
                label=label,
                default=default,
                choices=[OptionChoice(**choice._asdict()) for choice in choices],
            )
            for key, label, choices, default in game.options
        ],
        presets=presets,
        quick_play=presets or [standard],
        bot_levels=[OptionChoice(value=level, label=level.capitalize()) for level in BOT_LEVELS],
        switches=SWITCH_LABELS,
        emotes=[EmoteLabel(key=key, text=text) for key, text in EMOTES.items()],
        reference=[
            RulesSection(
                heading=heading,
                lines=list(lines),
                examples=[
                    TileExample(**each._asdict()) for each in game.rules.examples.get(heading, ())
                ],
            )
            for heading, lines in game.reference
        ],
    )
