from everwhile.sdk import HOUR, MINUTE, SECOND
from tests.village.tarry import pack


def test_a_newcomer_finishes_an_errand_from_the_board_in_five_minutes(village, ada):
    began = village.now
    assert "Firewood wanted" in ada.type("read").prose
    village.gather("woods", ada)
    assert ada.do("work")["busy"]
    village.advance(85 * SECOND)
    village.gather("store", ada)
    assert "You are paid 4 coin" in ada.type("deposit wood").prose
    village.gather("green", ada)
    assert "Firewood wanted" not in ada.type("read").prose
    assert village.now - began < 5 * MINUTE


def test_an_errand_cannot_be_done_with_the_store_s_own_goods(village, ada):
    village.gather("store", ada)
    ada.do("withdraw wood 3")
    ada.do("deposit wood")
    assert (pack(ada)["coin"], ada.do("standing")["merit"]) == (4, 0)
    assert "allows 1 more" in ada.type("withdraw wood 2").prose


def test_a_walker_can_turn_back_in_the_road(village, ada):
    assert 20 < ada.do("walk quarry")["seconds"] < 60
    village.advance(4 * SECOND)
    assert ada.do("look")["busy"]
    assert ada.do("walk green")["seconds"] < 8
    village.advance(MINUTE)
    assert ada.body.place.name == "The Green"


def test_a_shift_wakes_a_resident_once_at_its_end_and_talk_does_not_stop_it(village):
    nessa = village.woken("Nessa")
    village.gather("quarry", nessa)
    before = village.log.head
    nessa.do("work")
    nessa.do("say Heavy.")
    village.advance(2 * HOUR)
    told = village.told(nessa, before)
    assert [it["text"][:13] for it in told if it["weight"] == 0.3] == ["You stop work"]
    assert pack(nessa)["ore"] > 1


def test_starting_work_again_does_not_bring_back_the_quick_yields(village, ada):
    village.earn(ada, "pond")
    caught = pack(ada)["fish"]
    ada.do("work")
    village.advance(10 * MINUTE)
    assert pack(ada)["fish"] == caught


def test_an_ability_limits_what_one_can_make_and_grows_with_use(village, ada):
    village.earn(ada, "pond")
    village.earn(ada, "fields")
    village.gather("inn", ada)
    assert "takes craft 1, and yours is 0" in ada.type("craft stew").prose
    village.earn(ada, "inn", 2)
    ada.do("craft stew")
    assert pack(ada)["stew"] == 2


def test_hunger_is_told_when_it_crosses_and_a_meal_is_found_at_the_inn_or_store(village, ada, bo):
    ada.do("give bo bread 2")
    ada.heard()
    village.advance(4.3 * HOUR)
    assert ada.heard() == []
    village.advance(0.1 * HOUR)
    assert ada.heard() == ["Your stomach growls. You are hungry."]
    assert "You have no food" in ada.type("eat").prose
    village.gather("store", ada)
    ada.do("eat")
    village.gather("inn", ada)
    ada.do("eat")
    assert (village.stock["bread"], pack(ada)) == (11, {"coin": 2})


def test_sleep_lasts_until_morning_away_from_home_and_thinking_does_not_end_it(village):
    odell = village.woken("Odell")
    assert odell.do("think")["choices"]["sleep"] == []
    village.gather("pond", odell)
    village.until(odell, 1, 22)
    assert odell.do("sleep")["busy"]
    odell.heard()
    village.until(odell, 2, 5.9)
    assert (odell.do("think")["asleep"], odell.heard()) == (True, [])
    village.advance(HOUR)
    assert "You wake." in odell.heard()
    assert odell.body.energy > 90


def test_one_who_never_lies_down_falls_asleep(village, ada):
    village.advance(20.1 * HOUR)
    assert ada.do("look")["asleep"]


def test_an_offer_moves_nothing_until_it_is_accepted_and_only_once(village, ada, bo):
    ada.do("offer bo bread for coin 1 3")
    assert pack(bo) == {"coin": 4, "bread": 2}
    assert bo.do("look")["choices"]["accept.person"] == ["ada"]
    bo.do("accept ada")
    assert (pack(ada), pack(bo)) == ({"coin": 7, "bread": 1}, {"coin": 1, "bread": 3})
    assert not bo.type("accept ada").ok


def test_an_offer_lapses_with_time_or_when_its_goods_are_gone(village, ada, bo):
    ada.do("offer bo bread coin 2")
    ada.do("eat")
    assert not bo.type("accept ada").ok
    ada.do("offer bo bread coin")
    village.advance(31 * MINUTE)
    assert not bo.type("accept ada").ok


def test_no_amount_below_one_changes_hands(village, ada, bo):
    village.gather("store", ada, bo)
    for line in (
        "give bo coin -3",
        "offer bo bread coin 1 -9",
        "deposit bread 0",
        "withdraw fish -1",
    ):
        assert "1 or more" in ada.type(line).prose


def test_a_gift_can_be_typed_either_way_round_and_is_remembered(village, ada, bo):
    assert village.weights(ada, "give bread to bo", [bo]) == {"bo": 0.6}
    assert pack(bo)["bread"] == 3


def test_a_project_spares_what_the_crisis_needs_and_then_rewards_its_helpers(edited):
    village = edited("starting_stock: {wood: 49, stone: 10}\nstarting_goods: {wood: 9}")
    ada, idler = village.join("ada"), village.join("idler")
    village.gather("store", ada)
    ada.do("deposit bread")
    assert "palisade is up" not in str(idler.heard())
    ada.do("deposit wood")
    assert "palisade is up" in str(idler.heard())
    assert village.stock["wood"] == 38
    assert "10% more" in ada.type("standing").prose
    assert " 0% more" in idler.type("standing").prose


def test_a_spell_needs_its_level_and_a_use_and_bloom_helps_whoever_works_there(village, ada):
    sabine = village.woken("Sabine")
    village.gather("woods", ada)
    assert "takes magic 2" in ada.type("cast bloom").prose
    assert "would do nothing" in sabine.type("cast ward").prose
    sabine.do("cast bloom")
    ada.do("work")
    village.advance(20 * SECOND)
    assert pack(ada)["wood"] == 2
    assert sabine.body.energy < 90
