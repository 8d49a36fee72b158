"""Calls the site's plain scripts from MkDocs. This is all that is tied to MkDocs."""

import sys
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

sys.path.insert(0, str(Path(__file__).parents[2]))

from goosekit.base.errors import InputError
from goosekit.lab import lessons
from tools.lessons.check import read_lessons
from tools.site import bundles, embed, generated, maths


def on_config(config: MkDocsConfig) -> None:
    try:
        pages = [f"lessons/{lesson.slug}.md" for lesson in read_lessons(lessons())]
    except InputError as error:
        raise PluginError(str(error)) from None
    (section,) = (entry for entry in config.nav or [] if "Lessons" in entry)
    section["Lessons"] += pages


def on_files(files: Files, config: MkDocsConfig) -> None:
    config.extra["python"] = bundles.manifest()
    for path, content in generated.files().items():
        files.append(File.generated(config, path, content=content))


def on_page_markdown(markdown: str, **_: object) -> str:
    return generated.filled_in(markdown)


def on_page_content(html: str, page: Page, **_: object) -> str:
    return maths.typeset(embed.unsealed(html), "../" * page.url.count("/"))


@event_priority(-100)  # after the search index has been written
def on_post_build(config: MkDocsConfig) -> None:
    generated.finish(Path(config.site_dir))
