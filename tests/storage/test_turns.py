import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack

from storage.turns import Throttle, go_first

A_MOMENT = 0.2


def test_a_person_writes_before_the_workers_who_were_waiting(database):
    order = []

    def write(who):
        if who == "person":
            go_first()
        with database.write():
            order.append(who)

    threads = [threading.Thread(target=write, args=[who]) for who in ("worker",) * 4 + ("person",)]
    with database.write():
        for thread in threads:
            thread.start()
        time.sleep(5 * A_MOMENT)
    for thread in threads:
        thread.join()
    assert order == ["person", *["worker"] * 4]


def test_a_reader_who_waits_for_a_connection_holds_up_no_writer(database):
    def read():
        with database.read() as tx:
            return tx.mailbox.address

    with ThreadPoolExecutor(1) as pool, database.write() as tx, ExitStack() as all_others:
        for _ in range(19):
            all_others.enter_context(database.engine.connect())
        reader = pool.submit(read)
        time.sleep(A_MOMENT)
        tx.mailbox.cursor = "1"
        assert not reader.done()
    assert reader.result() == database.mailbox


def test_a_full_throttle_delays_a_worker_but_not_for_ever_and_a_person_not_at_all():
    throttle = Throttle(width=1, patience_seconds=10 * A_MOMENT)

    def enter(is_person):
        if is_person:
            go_first()
        with throttle.turn():
            return is_person

    with throttle.turn(), ThreadPoolExecutor(2) as pool:
        entering = [pool.submit(enter, is_person) for is_person in (False, True)]
        assert [one.result() for one in as_completed(entering)] == [True, False]
