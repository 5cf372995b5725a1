"""From mails in any order to threads, oldest mail first."""

from collections import defaultdict
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from scipy.cluster.hierarchy import DisjointSet

from proeftijd.replay.entry import Entry


def threads_of(entries: Sequence[Entry]) -> list[list[Entry]]:
    """By Gmail's thread id, and where a mail has none by its references. Of exact copies, one stays."""
    unique = list({(e.message_id or e.place, e.thread_id, e.sender, e.at): e for e in entries}.values())
    named = {entry.message_id: entry.thread_id for entry in unique if entry.message_id and entry.thread_id}
    linked = DisjointSet(range(len(unique)))
    for number, entry in enumerate(unique):
        ids = [entry.thread_id] if entry.thread_id else filter(None, (entry.message_id, *entry.references))
        for key in (named.get(one, one) for one in ids):
            linked.add(key)
            linked.merge(number, key)
    threads = defaultdict(list)
    for number, entry in enumerate(unique):
        threads[linked[number]].append(entry)
    return [_in_order(thread) for thread in threads.values()]


def _in_order(thread: list[Entry]) -> list[Entry]:
    """By time, but a reply comes after the mail that it answers, whatever their clocks said."""
    numbers = {entry.message_id: number for number, entry in enumerate(thread)}
    parents = {n: [numbers[one] for one in e.references if one in numbers] for n, e in enumerate(thread)}
    turns = [(entry.at, 0) for entry in thread]
    try:
        for number in TopologicalSorter(parents).static_order():
            after = ((turns[parent][0], turns[parent][1] + 1) for parent in parents[number])
            turns[number] = max([turns[number], *after])
    except CycleError:
        return sorted(thread, key=lambda entry: entry.at)
    return [thread[number] for number in sorted(parents, key=turns.__getitem__)]
