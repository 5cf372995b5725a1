"""Who is on call, and paging them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import get_args

from bot.flows.denied import Denied
from bot.flows.team.roles import Role, require
from bot.flows.today import today
from core.settings.company import Weekday
from core.settings.root import Settings
from storage.tables import CardKind, Notice, Priority, Shift
from storage.transaction import Transaction


@dataclass(frozen=True)
class Duty:
    first: str
    backup: str | None


def duty_on(day: date, settings: Settings, shifts: Sequence[Shift]) -> Duty:
    """The rota turns on Monday. Whoever is away is passed over, and the admins stand behind everyone."""
    rota = settings.on_call.rota
    turn = (day.toordinal() - 1) // 7 % len(rota) if rota else 0
    exceptions = {shift.user: shift.on_duty for shift in shifts if shift.first_day <= day <= shift.last_day}
    standing_in = [shift.user for shift in reversed(shifts) if shift.first_day <= day <= shift.last_day]
    line = list(
        dict.fromkeys([*filter(exceptions.get, standing_in), *rota[turn:], *rota[:turn], *settings.admins])
    )
    present = [user for user in line if exceptions.get(user, not is_away(user, day, settings))]
    first, *others = present + [user for user in line if user not in present]
    return Duty(first, others[0] if others else None)


def is_away(user: str, day: date, settings: Settings) -> bool:
    weekday = get_args(Weekday)[day.weekday()]
    return any(
        weekday in person.days_off or any(first <= day <= last for first, last in person.holidays)
        for person in settings.team
        if person.slack_id == user
    )


def duty_now(tx: Transaction, settings: Settings) -> Duty:
    day = today(tx, settings)
    return duty_on(day, settings, tx.notices.shifts_from(day))


def change_rota(tx: Transaction, settings: Settings, shift: Shift, by: str) -> None:
    require(Role.ON_CALL, by, settings)
    if shift.last_day < max(shift.first_day, today(tx, settings)):
        raise Denied("days_in_past")
    tx.notices.add_shift(shift)
    detail = f"{shift.user} {shift.first_day} {shift.last_day}"
    tx.audit.record(by, "on_call.on" if shift.on_duty else "on_call.off", detail=detail)


def page(tx: Transaction, settings: Settings, notice: Notice | None) -> None:
    """A new message and a DM: editing a mention into a message notifies nobody."""
    if notice is None:
        return
    notice.paged = duty_now(tx, settings).first
    notice.escalate_at = tx.now + timedelta(minutes=settings.on_call.backup_after_minutes)
    for recipient in ("", notice.paged):
        tx.outbox.show(CardKind.NOTICE, notice.id, Priority.PAGE, recipient)


def acknowledge(tx: Transaction, notice_id: int, by: str) -> None:
    notice = tx.notices.find(notice_id)
    if notice and notice.acknowledged_by is None:
        notice.acknowledged_by, notice.escalate_at = by, None
        tx.audit.record(by, "page.acknowledged", detail=str(notice.id))
        tx.outbox.refresh(CardKind.NOTICE, notice.id)


def escalate_pages(tx: Transaction, settings: Settings) -> None:
    for notice in tx.notices.to_escalate():
        notice.escalate_at = None
        duty = duty_now(tx, settings)
        if backup := duty.backup if duty.first == notice.paged else duty.first:
            notice.details = notice.details | {"backup": backup}
            tx.outbox.refresh(CardKind.NOTICE, notice.id)
            tx.outbox.show(CardKind.NOTICE, notice.id, Priority.PAGE, backup)
