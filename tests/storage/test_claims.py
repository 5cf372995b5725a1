from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from storage.claims import claim_mail, still_held, take_turn
from storage.tables import Stage

LEASE = timedelta(minutes=5)


def enqueue(database, *pairs):
    with database.write() as tx:
        tx.mails.enqueue(pairs)


def test_workers_never_claim_the_same_mail(database):
    enqueue(database, *((f"m{n}", f"t{n}") for n in range(60)))

    def drain(_):
        return [mail.gmail_id for mail in iter(lambda: claim_mail(database, LEASE), None)]

    with ThreadPoolExecutor(6) as pool:
        claimed = [gmail_id for batch in pool.map(drain, range(6)) for gmail_id in batch]
    assert sorted(claimed) == sorted(f"m{n}" for n in range(60))


def test_one_threads_mails_are_handled_in_order(database):
    enqueue(database, ("first", "t"), ("second", "t"), ("other", "u"))
    first = claim_mail(database, LEASE)
    assert [first.gmail_id, claim_mail(database, LEASE).gmail_id] == ["first", "other"]
    assert claim_mail(database, LEASE) is None
    with database.write() as tx:
        tx.mails.advance(tx.mails.get(first.id), Stage.OPEN)
    assert claim_mail(database, LEASE).gmail_id == "second"


def test_a_lease_that_ran_out_passes_to_the_next_worker(database, clock):
    enqueue(database, ("m", "t"))
    slow = claim_mail(database, LEASE)
    clock.skip(minutes=6)
    fast = claim_mail(database, LEASE)
    with database.write() as tx:
        current = tx.mails.get_locked(fast.id)
        assert (still_held(slow, current, tx.now), still_held(fast, current, tx.now)) == (False, True)
        assert current.attempts == 2


def test_a_mail_seen_twice_is_stored_once(database):
    enqueue(database, ("m", "t"), ("m", "t"))
    enqueue(database, ("m", "t"))
    with database.read() as tx:
        assert len(tx.mails.in_thread("t")) == 1


def test_bots_take_turns_at_a_periodic_job(database, clock):
    other_bot = database.for_mailbox(database.mailbox)
    assert [take_turn(bot, "watch", LEASE) for bot in (database, other_bot)] == [True, False]
    clock.skip(minutes=5)
    assert [take_turn(bot, "watch", LEASE) for bot in (other_bot, database)] == [True, False]
