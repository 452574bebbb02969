"""A plan in a GM's words."""

from collections import Counter
from collections.abc import Sequence

from caltrop.games.drase.building.labour import Worker, is_timed
from caltrop.games.drase.building.plan import Job, Plan, Task
from caltrop.games.drase.terms import counted

TOOLS = {"hands": " by hand", "shovel": " with a shovel", "large-shovel": " with an extra large shovel"}


def tidy(number: float, digits: int = 6) -> float:
    """A whole number comes out as an int."""
    rounded = round(number, digits)
    return int(rounded) if rounded == int(rounded) else rounded


def duration(minutes: float) -> str:
    if minutes < 0.99:
        return f"{max(round(minutes * 60), 1)} s" if minutes else "no time"
    if minutes < 10:
        return f"{tidy(minutes, 1)} min"
    hours, rest = divmod(round(minutes), 60)
    return " ".join([f"{hours:,} h"] * (hours > 0) + [f"{rest} min"] * (rest > 0))


def _pieces(job: Job, pieces: float) -> str:
    name, amount = job.entry.name, tidy(pieces, 2)
    return f"{counted(amount, job.unit)} of {name}" if job.unit in ("tile", "tree") else f"{amount:,} × {name}"


def job_words(job: Job) -> str:
    return "removing " * job.remove + _pieces(job, job.pieces) + " from ditch spoil" * job.from_spoil


def _task_words(task: Task) -> str:
    dug = task.job.recipe.shovel_minutes is not None or task.job.recipe.large_shovel_minutes is not None
    return f"{_pieces(task.job, task.pieces)}{TOOLS[task.tool] * dug}, {duration(task.minutes)}"


def _worker_words(worker: Worker) -> str:
    return f"{worker.name} (size {worker.size:g}, Power {worker.power:+})"


def supplies(plan: Plan) -> list[str]:
    amounts = [*plan.materials.items(), *[("sp", plan.silver)] * (plan.silver > 0)]
    return [
        f"{tidy(n, 2):,} {name}" if name == "sp" or " of " in name[:6] else f"{name} × {tidy(n, 2):,}"
        for name, n in amounts
    ]


def working(plan: Plan, crew: Sequence[Worker]) -> list[tuple[str, str]]:
    """Each job, what it all takes, and who does what."""
    lines = []
    for job in plan.jobs:
        labour = sum(task.minutes for tasks in plan.tasks for task in tasks if task.job is job)
        time = f"{duration(labour)} of labour" if labour else "free" if job.from_spoil else "not counted"
        time = time if is_timed(job.recipe) else "the rules give no time, so the GM sets it"
        after = f", once the {job.recipe.on} is there" if job.recipe.on else ""
        lines.append((f"{job_words(job)}: {time}{after}", job.entry.rule))
    if any(job.trap for job in plan.jobs) and any(worker.size > 1 or worker.power > 3 for worker in crew):
        lines.append(("Size above 1 divides a trap's time, and Power above +3 halves it", "DT7"))
    for label, items in ("Materials", supplies(plan)), ("Needs", plan.needs):
        lines += [(f"{label}: {'; '.join(items)}", "")] * bool(items)
    doing = ("; then ".join(map(_task_words, tasks)) or "nothing to do" for tasks in plan.tasks)
    for (who, what), count in (
        Counter(zip(map(_worker_words, crew), doing, strict=True)).items() if plan.minutes else ()
    ):
        lines.append((f"{count} × {who}, each: {what}" if count > 1 else f"{who}: {what}", ""))
    return lines


def overruns(plan: Plan, hours: float | None, silver: int | None) -> list[str]:
    found = []
    if hours is not None and tidy(plan.minutes - hours * 60) > 0:
        done = f"about {hours * 60 / plan.minutes:.0%} would be done"
        found.append(f"it is {duration(plan.minutes - hours * 60)} over {duration(hours * 60)}, when {done}")
    if silver is not None and plan.silver > silver:
        found.append(f"it is {tidy(plan.silver - silver, 2):,} sp over {silver:,}")
    return found


def summary(plan: Plan, people: int, hours: float | None, silver: int | None) -> str:
    what = job_words(plan.jobs[0]) if len(plan.jobs) == 1 else "the rest" if plan.missing else "all of it"
    if (plan.untimed or plan.missing) and not plan.minutes:
        cost = f"The rules give no time for the {' or the '.join(plan.untimed)}" if plan.untimed else "Nothing is built"
    else:
        cost = (
            f"{'One builder takes' if people == 1 else f'{people:,} builders take'} {duration(plan.minutes)} for {what}"
        )
        cost += f", besides the GM's time for the {' and '.join(plan.untimed)}" * bool(plan.untimed)
    cost += f". It costs {tidy(plan.silver, 2):,} sp" * (plan.silver > 0)
    if faults := [*plan.missing, *overruns(plan, hours, silver)]:
        return f"{'It cannot all be built' if plan.missing else 'It does not fit'}: {'; '.join(faults)}. {cost}."
    if hours is not None:
        return f"It fits, with {duration(tidy(hours * 60 - plan.minutes))} to spare. {cost}."
    return f"{cost}."
