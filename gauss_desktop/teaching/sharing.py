"""A lesson for handing on. Every file already leaves out the cells that its scenes do not show."""

from dataclasses import replace

from gauss_desktop.document.lesson import Lesson, Project, Scene
from gauss_desktop.document.notes import CREDIT, DRAWN_FROM
from gauss_desktop.scenes.tabs import TABS
from gauss_desktop.teaching.marking import scene_frame


def shared(lesson: Lesson) -> Project:
    """A project of just this lesson. This fits its models, so belongs on a worker."""
    return Project(lesson=lesson).with_scenes(_without_traces)


def _without_traces(scene: Scene) -> Scene:
    """Notes on the import and the ranges of earlier plots can name columns that are not shown."""
    study = scene.study
    plots = TABS[scene.tab].plots(scene_frame(scene))
    keys = {each.key for plot in plots for each in (plot, plot.ground) if each}
    ranges = {key: limits for key, limits in scene.ranges.items() if key in keys}
    notes = tuple(note for note in study.schema.notes if note.startswith((CREDIT, DRAWN_FROM)))
    view = study.view
    if "check-my-answer" not in scene.sections:
        view = replace(view, question="", answer="")
    study = replace(study, schema=replace(study.schema, notes=notes), view=view)
    return replace(scene, study=study, ranges=ranges)
