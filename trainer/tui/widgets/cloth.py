"""The colours of the table's cloth, and of the writing on it."""

from rich.style import Style

GREEN = "#12573a"
CLOTH = Style.parse(f"#e9f3ec on {GREEN}")
LABEL = Style.parse("#b4d6c3")
STRONG = Style.parse("bold #ffffff")
GOLD = Style.parse("bold #ffd766")
ALARM = Style.parse("bold #ffffff on #c41e2f")
