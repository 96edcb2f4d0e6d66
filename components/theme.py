"""The palette, the style sheet and the look of charts."""

from pathlib import Path
from typing import Any, Literal

import streamlit as st

Tone = Literal["accent", "novel", "not_novel", "caution", "uncited", "neutral"]

# Each colour has one meaning and always comes with a word or a shape. They are mid-tones that
# hold on both themes, so nothing has to know which theme is on.
COLORS: dict[Tone, str] = {
    "accent": "#4A76E0",  # What is selected or can be clicked, and a chart's main series.
    "novel": "#12968A",  # Speaks for novelty.
    "not_novel": "#DB5430",  # Speaks against novelty; also a failure.
    "caution": "#CC9010",  # In between, or to be taken with care.
    "uncited": "#B455C4",  # Earlier work that the paper does not cite.
    "neutral": "#838B99",
}
_FOLDER = Path(__file__).parent


def apply() -> None:
    st.set_page_config(page_icon=str(_FOLDER / "logo.svg"), layout="wide")
    variables = "".join(f"--{tone}: {color};" for tone, color in COLORS.items())
    sheets = style_sheet("badge", "style", "open_paper/open_paper", "assessment/assessment")
    st.html(f"<style>:root {{{variables}}} {sheets}</style>")


def style_sheet(*names: str) -> str:
    return "\n".join((_FOLDER / f"{name}.css").read_text(encoding="utf-8") for name in names)


def tint(tone: Tone, opacity: float) -> str:
    red, green, blue = bytes.fromhex(COLORS[tone][1:])
    return f"rgba({red}, {green}, {blue}, {opacity})"


def chart(figure: Any, *, height: int = 340, **options: Any) -> Any:
    """Draw a plotly figure in the house style. `options` go to `st.plotly_chart`."""
    figure.update_layout(
        height=height,
        margin={"l": 8, "r": 16, "t": 32, "b": 8},
        font_size=13,
        legend={"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "title": None},
        hoverlabel={"align": "left", "font_size": 13},
        dragmode=False,
    )
    axis = {"automargin": True, "fixedrange": True, "gridcolor": tint("neutral", 0.18)}
    figure.update_xaxes(**axis).update_yaxes(**axis)
    return st.plotly_chart(figure, config={"displayModeBar": False}, **options)
