import time
from concurrent.futures import ThreadPoolExecutor, wait

from storage.bells import Bell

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
