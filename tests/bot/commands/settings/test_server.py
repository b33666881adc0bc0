def test_a_prefix_is_a_server_setting_and_a_mention_always_works(play):
    play("!config prefix=?")
    assert play("!r").replies == []
    assert "`?trip goblin +3`" in play("?help").text
    assert play(":in other/table", "!r 5").total == 5
    assert play(":in home/table", "@bot config prefix=!", "!r 5").total == 5


def test_a_line_with_an_example_keeps_its_layout_under_another_prefix(play):
    [reply] = play("!config prefix=?", "?rule trip").replies
    [typed] = [line for line in reply.marks if line.startswith("Type: `?trip")]
    assert typed in reply.pages[0].splitlines()


def test_only_a_manager_changes_settings(play):
    assert "prefix: !" in play(":as bob", "!config").text
    assert "manage" in play.refused("!config prefix=?")


def test_a_quiet_channel_and_its_threads_hear_only_config(play):
    play("!config quiet=on")
    assert play("!r").replies == play("[[r]]").replies == play(":in home/table/thread", "!r").replies == []
    assert play(":in home/table", "!config quiet=off", "!r 5").total == 5


def test_a_thread_inherits_its_parents_rules_but_not_its_table(play):
    play("!config rules=core")
    assert "plays Core" in play("!rules").text
    play("!rules epic-path", "!add goblin")
    said = play(":in home/table/thread", "!rules")
    assert (said.text.splitlines()[0], said.combatants) == ("This channel plays Epic Path", [])


def test_changing_rules_keeps_the_encounter(play):
    said = play("!begin", "!add goblin at=5", "!effect goblin quelled", "!next", "!rules core")
    assert (said.turn, said.conditions("goblin")) == ("Goblin", {"quelled"})


def test_an_alias_is_plain_substitution(play):
    play("!alias smite attack $1 +4 # for the light", "!add goblin", ":dice 10")
    said = play("!SMITE goblin flanking")
    assert said.check[0] == 16
    assert "# for the light" in said.text
    assert "needs 1 word" in play.refused("!smite")


def test_a_players_alias_outranks_the_servers(play):
    play("!alias server luckynumber r 7", ":as bob")
    assert play("!luckynumber").total == 7
    assert play("!alias luckynumber r 13", "!luckynumber").total == 13
    assert play("!unalias luckynumber", "!luckynumber").total == 7
    assert "managers" in play.refused("!unalias server luckynumber")


def test_an_alias_cannot_shadow_a_command_or_call_another(play):
    assert "already" in play.refused("!alias trip r 20")
    play("!alias one r 1")
    assert "stands for a command" in play.refused("!alias two one")


def test_a_stored_alias_outranks_a_later_command(play):
    play.terminal.table.store.players.set_alias("home", "you", "luck", "r 7")
    assert play("!luck").total == 7
