"""The process behind `revlsp train`, which `revlsp.suggestions.training` starts and follows."""

import json
import os
import random
import sys
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from accelerate import Accelerator
from accelerate.utils import broadcast_object_list

from revlsp.errors import RevlspError
from revlsp.history.examples import Example
from revlsp.history.git import Git
from revlsp.history.mining import mine_git
from revlsp.settings import Settings
from revlsp.suggestions.edits import FEWEST_EDITS, label_counts, shares
from revlsp.suggestions.writer import Me
from revlsp_models.fitting import Course, fit
from revlsp_models.host import Host
from revlsp_models.next_edit.backbone import Voice
from revlsp_models.next_edit.courses import Lesson, is_instructive, lessons, sites
from revlsp_models.next_edit.model import NextEditModel, general_path
from revlsp_models.next_edit.scoring import Score, score
from revlsp_models.next_edit.splits import Record, cut, edits, from_history, without_sweeps
from revlsp_models.next_edit.users import tag_of

Progress = Callable[[str, float], None]
"""Takes the stage, and the share of the whole work that is done."""

_MINING_SHARE = 0.25
_HELD_OUT = 0.15
_HELD_OUT_A_MINUTE = 40
_SHORT_HISTORY = 200
_ANNOTATOR_SHARE = 0.65


def train(git: Git, minutes: float, base: str, host: Host, progress: Progress) -> str:
    """Train and perhaps keep a model for git's user, and say what came of it."""
    deadline = time.monotonic() + 60 * minutes
    if not (me := Me.find(git)):
        raise RevlspError("Git does not know who you are. Set user.name and user.email.")
    accelerator = Accelerator(cpu=host.device.type == "cpu")
    is_main = accelerator.is_main_process
    mined = _mine(git, me, _MINING_SHARE * 60 * minutes, progress) if is_main else []
    [records] = broadcast_object_list([mined])
    progress("Loading the general model", _MINING_SHARE / 2)
    model = NextEditModel.load(general_path(host), host)
    voice = model.voice(shares(label_counts(record.edit for record in records)))
    if len(records) < FEWEST_EDITS:
        return _too_few(me, len(records), voice) if is_main else ""

    earlier, latest = cut(records, min(_HELD_OUT, _HELD_OUT_A_MINUTE * minutes / len(records)))
    latest = latest[-max(10, round(_HELD_OUT_A_MINUTE * minutes)) :]
    progress("Scoring the general model", _MINING_SHARE / 2)
    started = time.monotonic()
    general = score(model, edits(latest), voice)
    if base != model.base:
        model = model.restarted(base, host)
    # Leave the time that scoring took, to score again.
    seconds = max(deadline - 2 * time.monotonic() + started, 6 * minutes)
    voice = personalise(model, earlier, me.person.key, voice, seconds, accelerator, progress)
    if not is_main:
        return ""

    progress("Scoring your model", 0.95)
    personal = score(model, edits(latest), voice)
    if personal > general:
        model.save(me.model_path)
    return _outcome(me, len(earlier), len(latest), general, personal)


def personalise(
    model: NextEditModel,
    records: Sequence[Record],
    user: str,
    voice: Voice,
    seconds: float,
    accelerator: Accelerator,
    progress: Progress = lambda stage, done: None,
) -> Voice:
    """Go on training `model` on one person's edits, under their tag."""
    model.tag = tag_of(user, model.backbone)
    voice = Voice(model.tag, voice.cluster)
    voiced = [(record, voice) for record in without_sweeps(records) if is_instructive(record)]
    # Slips keep a trained model's grammar alive. An untrained one has to learn it from them.
    slips, epochs, rate = (0.5, 4, 5e-4) if model.is_trained else (6, 5, 1e-3)
    # A short history gets small batches, or it would be over in a few steps.
    batch = 512 if len(voiced) > _SHORT_HISTORY else 128

    def draw(chance: random.Random) -> list[Lesson]:
        return lessons(voiced, chance, untouched=0.7, slips=slips)

    def report(stage: str, start: float, end: float) -> Callable[[float, float], None]:
        return lambda share, loss: progress(stage, start + share * (end - start))

    deadline = time.monotonic() + seconds
    where = Course(draw, _ANNOTATOR_SHARE * seconds, epochs, rate, batch)
    fit(model.annotator, where, accelerator, report("Learning where you edit", 0.2, 0.7))
    seconds = max(deadline - time.monotonic(), 0.1 * seconds)
    what = Course(lambda chance: sites(draw(chance)), seconds, epochs, rate, batch)
    fit(model.generator, what, accelerator, report("Learning what you write", 0.7, 0.95))
    return voice


def _mine(git: Git, me: Me, seconds: float, progress: Progress) -> list[Record]:
    """Read my commits, newest first, for as long as time allows. They also become my habits."""
    deadline = time.monotonic() + seconds
    rank = {commit: index for index, commit in enumerate(me.commits)}
    examples: list[Example] = []
    commit = None
    for example in mine_git(git, commits=rank, settings=Settings.load(git.root)) if rank else ():
        if example.commit != commit:
            if len(examples) > 10 * FEWEST_EDITS and time.monotonic() > deadline:
                break
            commit = example.commit
            progress("Reading your commits", _MINING_SHARE / 2 * rank[commit] / len(rank))
        examples.append(example)
    me.habits.add({example.commit for example in examples}, examples)
    return from_history(reversed(examples))


def _too_few(me: Me, count: int, voice: Voice) -> str:
    found = (
        f"{me.person.name} has edited {count} English sentences here, "
        f"and a personal model needs {FEWEST_EDITS}."
    )
    if not voice.cluster:
        return f"{found} Until then you get the general model."
    return f"{found} Until then you get the model of your nearest cluster, number {voice.cluster}."


def _outcome(me: Me, learnt: int, held_out: int, general: Score, personal: Score) -> str:
    figures = (
        f"It learnt from {learnt} of your edits and was scored on your latest {held_out}: of its "
        f"{personal.surest} surest suggestions you really made {personal.right}, and of the "
        f"general model's {general.right} (loss {-personal.likelihood:.3f} against "
        f"{-general.likelihood:.3f})."
    )
    if personal > general:
        return f"Kept your personal model, which beats the general one. {figures}"
    stays = "your earlier one" if me.model_path.exists() else "the general one"
    return f"Discarded the new model, which does not beat the general one; {stays} stays. {figures}"


def main(root: str, minutes: str, base: str) -> None:
    # Libraries print too, and must not get between our lines.
    events = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    torch.manual_seed(0)

    def send(**event: object) -> None:
        print(json.dumps(event), file=events, flush=True)

    def progress(stage: str, done: float) -> None:
        if os.environ.get("RANK", "0") == "0":
            send(stage=stage, done=done)

    try:
        send(outcome=train(Git(Path(root)), float(minutes), base, Host(), progress))
    except (RevlspError, OSError) as error:
        send(error=str(error))


def _end_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
