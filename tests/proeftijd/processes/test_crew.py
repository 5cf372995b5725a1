import threading
import time

from proeftijd.processes.crew import Crew, Job, Workers, working


def crew_of(workers, wake_every=600):
    return Crew("info@winkel.example", 600, [workers], [Job("wake", wake_every, workers.bell.ring)])


def test_a_long_backlog_leaves_no_trail_of_empty_looks():
    backlog, empty_looks = iter(range(1, 500)), []

    def step():
        return bool(next(backlog, 0) or empty_looks.append(None))

    with working([crew_of(Workers("mail", 1, step))]):
        while not empty_looks:
            time.sleep(0.01)
        time.sleep(0.2)
    assert len(empty_looks) <= 2


def test_workers_who_come_back_empty_handed_during_a_stop_all_end():
    threads, all_busy = [], threading.Barrier(5)

    def step():
        threads.append(threading.current_thread())
        all_busy.wait()
        time.sleep(0.2)
        return False

    with working([crew_of(Workers("mail", 4, step), wake_every=0.01)]):
        all_busy.wait()
    assert [thread.is_alive() for thread in threads] == [False] * 4
