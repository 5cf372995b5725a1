from storage.purging import purge


def test_a_read_sees_one_moment_whatever_is_stored_meanwhile(database):
    with database.read() as reading:
        assert reading.ladder.rungs() == []
        with database.write() as tx:
            tx.ladder.enrol("order_status")
        assert reading.ladder.rungs() == []
    with database.read() as tx:
        assert len(tx.ladder.rungs()) == 1


def test_the_files_do_not_count_as_purged_while_a_reader_can_still_see_what_was_deleted(database):
    with database.read() as reading:
        reading.ladder.rungs()
        with database.write() as tx:
            tx.ladder.enrol("order_status")
        assert not purge(database)
    assert purge(database)
