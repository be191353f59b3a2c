"""The Python side of worker.js. It keeps no answers: each request brings those that it needs."""

import json
from functools import cache

from ... import exercises
from ...exercises.saved import Answers, Sheet
from ...language import set_language


def reply(message: str) -> str:
    asked = json.loads(message)
    set_language(asked["language"])
    sheet = _sheet(json.dumps(asked["recipe"]))
    sheet.answers.read(asked["answers"])
    return json.dumps(sheet.respond(asked["request"]))


@cache
def _sheet(recipe: str) -> Sheet:
    return Sheet(exercises.rebuild(json.loads(recipe)), Answers())
