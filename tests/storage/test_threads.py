import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed, wait
from contextlib import ExitStack

from storage.threads import Bell, Throttle, go_first

A_MOMENT = 0.2


def test_a_flood_of_rings_wakes_one_later_worker_only():
    bell = Bell()
    bell.ring(1000)
    with ThreadPoolExecutor(2) as pool:
        workers = [pool.submit(bell.wait) for _ in range(2)]
        wait(workers, return_when="FIRST_COMPLETED")
        woken, _ = wait(workers, A_MOMENT)
        bell.ring()
    assert len(woken) == 1


def test_a_bell_wakes_as_many_idle_workers_as_it_rings():
    bell = Bell()
    with ThreadPoolExecutor(3) as pool:
        workers = [pool.submit(bell.wait) for _ in range(3)]
        time.sleep(A_MOMENT)
        bell.ring(3)
        assert not wait(workers, 10).not_done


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
