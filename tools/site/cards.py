"""Each page's description, and the card that a chat or a feed shows for its link."""

import re
import textwrap
from html import unescape

from goosekit.base.markup import el, html
from tools.site import public_address

PICTURE = "assets/card.png"


def description(title: str, content: str) -> str:
    """The start of the page's first paragraph of prose."""
    paragraphs = (
        unescape(re.sub(r"<[^>]*>", "", p)) for p in re.findall(r"<p>(.*?)</p>", content, re.S)
    )
    first = next((words for words in paragraphs if len(words) > 40), "")
    return textwrap.shorten(
        f"{title.rstrip('.')}{'' if title.endswith('?') else '.'} {first}", 200, placeholder="…"
    )


def card_tags(title: str, about: str, to_root: str) -> str:
    """A card's picture needs the site's whole address, which is known only if it was given."""
    picture = public_address(PICTURE) or to_root + PICTURE
    tags = {"og:type": "website", "og:title": title, "og:description": about, "og:image": picture}
    large = el("meta", name="twitter:card", content="summary_large_image")
    return "".join(html(el("meta", property=name, content=tags[name])) for name in tags) + html(
        large
    )
