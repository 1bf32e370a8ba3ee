"""The debrief as the class sees it. The teacher's notes are never sent here."""

import asyncio
import json

from tornado.web import Finish

from storydec import render
from storydec.lesson import Lesson, Role
from storydec.lesson.activities.showing import showing
from storydec.server.linked import PATH, LinkedPage, language_of

PATIENCE = 25
"""Seconds for which a request waits for the next slide."""


def projected(lesson: Lesson, language: str) -> str:
    from storydec.debrief.slides import find_slide, slide_html

    shown = showing(lesson)
    slide = find_slide(lesson, language, shown.slide, shown.deal, shown.only) if shown else None
    html = slide_html("projected", slide, lesson, language)
    figure = slide.plot.to_dict() if slide and slide.plot else None
    return json.dumps({"seq": lesson.seq, "slide": {"html": str(html), "figure": figure}})


class ProjectorPage(LinkedPage):
    async def projector(self, id: str, secret: str) -> tuple[Lesson, str]:
        lesson, holder = await self.linked(id, secret)
        if holder.role is not Role.PROJECTOR:
            self.notice(403, "slides.not_projector")
            raise Finish
        return lesson, language_of(self, lesson, holder)


class SlideWindow(ProjectorPage):
    async def get(self, id: str, secret: str) -> None:
        _, language = await self.projector(id, secret)
        self.finish(str(render.html("debrief/window.html", language, asset=self.asset)))


class NextSlide(ProjectorPage):
    async def get(self, id: str, secret: str) -> None:
        lesson, language = await self.projector(id, secret)
        if self.get_query_argument("after", "") == str(lesson.seq):
            lesson = await self.live.changed(id, lesson.seq, PATIENCE)
        self.set_header("Content-Type", "application/json")
        self.finish(await asyncio.to_thread(projected, lesson, language))


ROUTES = [(f"{PATH}/debrief", SlideWindow), (f"{PATH}/debrief/slide", NextSlide)]
