def test_the_changes_with_a_play_are_found_by_its_move_and_actor_and_only_among_the_latest(play):
    play("!add ogre", "!add goblin", "!trip ogre force as goblin", "!attack goblin -30 as ogre")
    play('!trip goblin as ogre # "move":"attack","actor":2', "!attack ogre as goblin", "!undo")
    log, channel = play.terminal.table.store.log, play.terminal.place.channel

    def found(move, actor, among):
        rows = log.playing(channel, lambda *play: play == (move, actor), among)
        return [(record.play.move, record.play.actor) for row in rows for record in row.entry.records]

    assert found("trip", 2, 3) == [("trip", 2)]
    assert found("attack", 1, 2) == [("attack", 1)]
    assert found("trip", 2, 2) == []
